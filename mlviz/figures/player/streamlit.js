// Connects the player to mlviz/ui/player.py.
//
// Scenes arrive as parcels, in elements of their own, so Streamlit sends an unchanged one only
// once. The player's own data is just a digest and a position.

import { Player } from "./player.js";
import { unpack } from "./wire.js";

const REPORT_DELAY = 200;

/** @type {WeakMap<Uint8Array, Promise<any>>} */
const opened = new WeakMap();
/** @type {Map<string, Uint8Array<ArrayBuffer>>} */
const parcels = new Map();
const arrivals = new EventTarget();
/** @type {WeakMap<HTMLElement, Link>} */
const links = new WeakMap();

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

/** @param {Mount} mount */
export function play(mount) {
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

  /** @param {Mount} mount */
  constructor(mount) {
    this.mount = mount;
    this.player = new Player(mount.parentElement);
    this.player.settled = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#send(), REPORT_DELAY);
    };
    this.player.report = (gesture) => {
      this.player.setWaiting(true);
      this.#send(gesture);
    };
  }

  /** @param {Mount} mount */
  async update(mount) {
    this.mount = mount;
    const { digest, frames, lines, revision, answered, announce, autoplay } = mount.data;
    /** @type {Scene} */
    const scene = await open(digest);
    if (this.mount !== mount || this.#disposed) return;

    const { player } = this;
    const { clock } = player;
    const keys = (/** @type {Axis[]} */ axes) => axes.map(({ key }) => key).join();
    const ordered = revision !== this.#revision || keys(scene.axes) !== keys(clock.axes);
    const ahead = clock.playing >= 0 || clock.held || this.#timer || answered < this.#serial;
    if (ordered) this.#cancelReport();
    this.#revision = revision;
    this.#unanswered = this.#unanswered.filter(({ serial }) => serial > answered);
    player.lines = lines;
    player.show(scene, ordered || !ahead ? frames : null);
    player.root.dataset.scene = digest;
    player.setWaiting(this.#unanswered.length > 0);
    if (!ordered || !announce) return;
    for (let node = player.root.parentElement; node; node = node.parentElement) node.scrollTop = 0;
    if (autoplay) clock.autoplay();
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
    this.mount.setStateValue("report", {
      serial,
      position,
      revision: this.#revision,
      gestures: this.#unanswered,
    });
  }

  #cancelReport() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  dispose() {
    this.#disposed = true;
    this.#cancelReport();
    this.player.dispose();
  }
}
