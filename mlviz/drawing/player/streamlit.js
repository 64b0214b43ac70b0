// Connects the player to mlviz/ui/player.py.
//
// Scenes arrive as parcels, in elements of their own, so Streamlit sends an unchanged one only
// once. The player's own data is just a digest and a position.
//
// The rest of the page follows a player through its root's data attributes, and the event
// "mlviz-status" says when they change:
//   stamp     names the view that the server holds. It is empty while the screen is ahead of that.
//   revision  the last order from the server that the player has carried out.
//   cut       what a tour's step shows and hides, as JSON.
//   progress  "playing" or "paused", and "ended" once the first axis has come to its end since then.
// The event "mlviz-catch-up" asks every player to pause and report, and the page to run again.

import { runPlotly } from "./plotly.js";
import { Player } from "./player.js";
import { guide as tourGuide } from "./streamlit_tour.js";
import { unpack } from "./wire.js";

export const guide = tourGuide;

const REPORT_DELAY = 200;
const REPEAT_DELAY = 2000;
const IDLE_APP = "[data-test-script-state=notRunning][data-test-connection-state=CONNECTED]";
const BUSY_APP =
  ":is([data-test-script-state=running], [data-test-script-state=rerunRequested])" +
  "[data-test-connection-state=CONNECTED]";

/** @type {WeakMap<Uint8Array, Promise<any>>} */
const opened = new WeakMap();
/** @type {Map<string, Uint8Array<ArrayBuffer>>} */
const parcels = new Map();
const arrivals = new EventTarget();
/** @type {WeakMap<HTMLElement, Link>} */
const links = new WeakMap();
let hasAskedForPlotly = false;

/** Keeps the parcel of one element; its bytes begin with its digest. @param {Mount} mount */
export function receive({ data, key }) {
  parcels.set(key, data);
  arrivals.dispatchEvent(new Event("parcel"));
  return () => parcels.get(key) === data && parcels.delete(key);
}

/** @param {string} digest @returns {Promise<any>} */
async function open(digest) {
  const decoder = new TextDecoder();
  for (;;) {
    const bytes = [...parcels.values()].find(
      (p) => decoder.decode(p.subarray(0, digest.length)) === digest,
    );
    if (bytes) {
      if (!opened.has(bytes)) opened.set(bytes, unpack(bytes.subarray(digest.length), open));
      return opened.get(bytes);
    }
    await new Promise((resolve) => arrivals.addEventListener("parcel", resolve, { once: true }));
  }
}

/** After a failure, the next run of the page tries again. @param {string} address */
async function fetchPlotly(address) {
  if (hasAskedForPlotly) return;
  hasAskedForPlotly = true;
  try {
    await runPlotly(/** @type {ReadableStream} */ ((await fetch(address)).body));
  } catch {
    hasAskedForPlotly = false;
  }
}

/** @param {Mount} mount */
export function play(mount) {
  if (mount.data.plotly) fetchPlotly(mount.data.plotly);
  const link = links.get(mount.parentElement) ?? new Link(mount);
  links.set(mount.parentElement, link);
  link.update(mount);
  return () => {
    if (link.mount !== mount) return;
    link.dispose();
    links.delete(mount.parentElement);
  };
}

class Link {
  /** Reports are numbered and the page echoes the last that it has seen, so none is lost or undone. */
  #serial = 0;
  /** @type {(Gesture & {serial: number})[]} */
  #unanswered = [];
  #timer = 0;
  #revision = -1;
  #disposed = false;
  /** Whether reports ask for the whole page to run, which they do until one is answered. */
  #wantsRerun = false;
  #repeater = 0;
  /** Whether a report waits in Streamlit's next batch. */
  #isBatched = false;
  /** The data that the picture was last drawn from. */
  #shown = { digest: "", answered: 0 };
  #hasBegun = false;
  #hasEnded = false;
  #listening = new AbortController();

  /** @param {Mount} mount */
  constructor(mount) {
    this.mount = mount;
    this.player = new Player(mount.parentElement);
    this.player.settled = () => {
      clearTimeout(this.#timer);
      // A report takes along the widgets' values, and old ones would undo what a run has just set.
      const report = () =>
        document.querySelector(BUSY_APP) ? this.player.settled() : this.#send();
      this.#timer = setTimeout(report, REPORT_DELAY);
      this.#publish();
    };
    this.player.report = (gesture) => {
      this.player.setWaiting(true);
      this.#send(gesture);
    };
    const { signal } = this.#listening;
    this.player.root.addEventListener("mlviz-paint", () => this.#painted());
    addEventListener("mlviz-catch-up", () => this.#catchUp(), { signal });
    addEventListener("pointerdown", (event) => this.#hurry(event), { signal, capture: true });
    for (const type of ["click", "keydown", "pointerup"])
      addEventListener(type, (event) => this.#makeWay(event), { signal, capture: true });
  }

  /** @param {Mount} mount */
  async update(mount) {
    this.mount = mount;
    const { digest, frames, revision, answered, announce, autoplay, cut } = mount.data;
    /** @type {Scene} */
    const scene = await open(digest);
    if (this.mount !== mount || this.#disposed) return;

    const { player } = this;
    const { clock } = player;
    const keys = (/** @type {Axis[]} */ axes) => axes.map(({ key }) => key).join();
    // Between orders, a tour changes the cut by itself.
    const revised = revision !== this.#revision;
    const ordered = revised || keys(scene.axes) !== keys(clock.axes);
    this.#shown = { digest, answered };
    this.#wantsRerun &&= answered < this.#serial;
    const ahead = this.#isAhead();
    if (ordered) {
      this.#cancelReport();
      this.#hasBegun = this.#hasEnded = false;
    }
    this.#revision = revision;
    this.#unanswered = this.#unanswered.filter(({ serial }) => serial > answered);
    player.show(scene, ordered || !ahead ? frames : null, revised ? cut : undefined);
    player.root.dataset.scene = digest;
    player.setWaiting(this.#unanswered.length > 0);
    if (ordered && announce) {
      for (let node = player.root.parentElement; node; node = node.parentElement)
        node.scrollTop = 0;
      if (autoplay) clock.autoplay();
    }
    this.#publish();
  }

  #isAhead() {
    const { playing, held } = this.player.clock;
    return playing >= 0 || held || this.#timer > 0 || this.#shown.answered < this.#serial;
  }

  #painted() {
    const { clock } = this.player;
    // A picture that opens on its last frame has not played yet.
    if (clock.axes.length && clock.frames[0] < clock.last(0)) this.#hasBegun = true;
    else this.#hasEnded ||= this.#hasBegun || !clock.axes.length || !clock.last(0);
    this.#publish();
  }

  #publish() {
    const { clock, root } = this.player;
    const { digest, answered } = this.#shown;
    if (!digest) return;
    const status = {
      stamp: this.#isAhead() ? "" : `${digest} ${this.#revision} ${answered}`,
      revision: String(this.#revision),
      progress: this.#hasEnded ? "ended" : clock.playing < 0 ? "paused" : "playing",
    };
    if (Object.entries(status).every(([name, value]) => root.dataset[name] === value)) return;
    Object.assign(root.dataset, status);
    document.documentElement.toggleAttribute("data-mlviz-ahead", !status.stamp);
    dispatchEvent(new Event("mlviz-status"));
  }

  #catchUp() {
    if (!this.#shown.digest) return;
    this.player.clock.stop();
    this.player.repaint();
    this.#wantsRerun = true;
    this.#send();
  }

  /** A click elsewhere may bring another scene, which would have no use for the report. @param {Event} event */
  #hurry(event) {
    if (this.#timer && !event.composedPath().includes(this.player.root)) this.#send();
  }

  /**
   * For a batch with a report in it, Streamlit runs only the player, whatever else has changed.
   * @param {Event} event
   */
  #makeWay(event) {
    // The click that ends a stroke changes no widget.
    if (event.type === "click" && event.composedPath().includes(this.player.root)) return;
    if (this.#isBatched) {
      this.#wantsRerun = true;
      this.#send();
    } else if (this.#timer) this.player.settled();
  }

  /** @param {Gesture} [gesture] */
  #send(gesture) {
    this.#cancelReport();
    // From the time, so that it still rises after the player has been mounted anew.
    const serial = (this.#serial = Math.max(this.#serial + 1, Date.now()));
    if (gesture) this.#unanswered.push({ ...gesture, serial });
    const { axes, frames } = this.player.clock;
    const position = Object.fromEntries(
      axes.map(({ key, values }, i) => [key, values[Math.round(frames[i])]]),
    );
    this.#deliver({
      serial,
      position,
      revision: this.#revision,
      gestures: this.#unanswered,
      rerun: this.#wantsRerun,
    });
    this.#publish();
  }

  /** Streamlit drops a report whose run another cuts short, so it is repeated until answered. @param {object} report */
  #deliver(report) {
    let attempt = 0;
    const send = () => {
      this.mount.setStateValue("report", { ...report, attempt: attempt++ });
      this.#isBatched = true;
      setTimeout(() => (this.#isBatched = false));
    };
    send();
    clearInterval(this.#repeater);
    this.#repeater = setInterval(() => {
      if (this.mount.data.answered >= this.#serial) clearInterval(this.#repeater);
      else if (document.querySelector(IDLE_APP)) send();
    }, REPEAT_DELAY);
  }

  #cancelReport() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  dispose() {
    this.#disposed = true;
    this.#listening.abort();
    clearInterval(this.#repeater);
    this.#cancelReport();
    document.documentElement.removeAttribute("data-mlviz-ahead");
    this.player.dispose();
  }
}
