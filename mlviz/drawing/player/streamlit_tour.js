// Connects a tour to mlviz/ui/tour_guide.py.

import { make } from "./dom.js";
import { Player } from "./player.js";
import { Tour } from "./tour.js";

const PLACE = "mlviz-place";

/** @type {WeakMap<HTMLElement, Guide>} */
const guides = new WeakMap();
/**
 * Each lesson's answers outlive its guide, which the lab and Present mode mount anew.
 * @type {Record<string, Map<string, import("./step.js").StepView>>}
 */
const opened = {};

/** @param {Mount} mount */
export function guide(mount) {
  const found = guides.get(mount.parentElement) ?? new Guide(mount);
  guides.set(mount.parentElement, found);
  found.update(mount);
  return () => {
    if (found.mount !== mount) return;
    found.dispose();
    guides.delete(mount.parentElement);
  };
}

/** Tells the page's styles whether a tour is in view, and on which kind of step. */
function markPage() {
  const tour = document.querySelector(".mlviz-tour");
  const kind = tour?.matches(".mlviz-in-lab") ? "lab" : "guided";
  document.documentElement.dataset.mlvizTour = tour ? kind : "";
}

class Guide {
  /** Reports are numbered, as the player's are. */
  #serial = 0;
  #controls = make("style");
  #listening = new AbortController();
  #tour;

  /** @param {Mount} mount */
  constructor(mount) {
    this.mount = mount;
    this.#tour = new Tour(this, (opened[mount.data.lesson] ??= new Map()));
    mount.parentElement.append(this.#tour.root, this.#controls);
    addEventListener("mlviz-status", () => this.#tour.paint(), { signal: this.#listening.signal });
  }

  /** @param {Mount} mount */
  update(mount) {
    const { steps, current, answered } = mount.data;
    // A new view that only answers an earlier click must not undo the clicks since then.
    const before = this.mount.data;
    const isOrder = mount.data.revision !== before.revision && answered === before.answered;
    this.mount = mount;
    this.#tour.show(steps, answered < this.#serial && !isOrder ? null : current);
  }

  /** The player, once it shows the view that the words are about. */
  player() {
    const root = document.querySelector(
      `.mlviz-player[data-revision="${this.mount.data.revision}"]`,
    );
    return root && Player.of(root);
  }

  /** @param {string} step @param {boolean} solved */
  report(step, solved) {
    this.#serial = Math.max(this.#serial + 1, Date.now());
    this.mount.setStateValue("report", { serial: this.#serial, step, solved });
  }

  /** Shows the step's controls, and notes where the student is. @param {Step} step */
  opened({ id, controls, notes }) {
    markPage();
    /** @type {string[]} */
    const all = this.mount.data.controls;
    const rules = all.map((name, i) =>
      controls.includes(name)
        ? `.st-key-mlviz_side > :has(> .st-key-mlviz_control_${i}) { display: flex !important }`
        : "",
    );
    this.#controls.textContent = rules.join("");
    if (notes !== null) return; // Home goes on with lessons, and not with lectures.
    try {
      localStorage.setItem(PLACE, JSON.stringify({ lesson: this.mount.data.lesson, step: id }));
    } catch {
      // Where storage is blocked, Home offers the first lesson that is not done.
    }
  }

  dispose() {
    this.#listening.abort();
    this.#tour.dispose();
    this.#controls.remove();
    markPage();
  }
}

// Streamlit adds an entry to the history for every change of the address. Within one step of a
// tour the entry is replaced instead, so that the browser's Back goes to the step before.
const push = history.pushState.bind(history);
history.pushState = (state, title, url) => {
  const [now, then] = [new URL(location.href), new URL(url ?? "", location.href)];
  const step = now.searchParams.get("tour");
  const isSame = now.pathname === then.pathname && step === then.searchParams.get("tour");
  const isGuided = step && document.querySelector(".mlviz-tour:not(.mlviz-in-lab)");
  (isSame && isGuided ? history.replaceState.bind(history) : push)(state, title, url);
};
