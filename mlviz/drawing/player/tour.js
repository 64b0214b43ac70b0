// Leads through a tour's steps beside a player. Steps that share a view need nothing from the page.

import { button, make } from "./dom.js";
import { StepView } from "./step.js";

const NEXT_LESSON = "next";

export class Tour {
  /** @type {Step[]} */
  #steps = [];
  #views;
  #current = "";
  /** The step that the page has been asked for, until it has come. @type {string | null} */
  #awaited = null;
  /** Whether the player has yet to go to the step's position. */
  #mustMove = false;
  #solved;
  #nav = make("nav", { "aria-label": "Steps of the tour" });
  #body = make("div");
  root = make("section", { class: "mlviz-tour", "aria-label": "Tour" }, this.#nav, this.#body);
  #listening = new AbortController();

  /**
   * @param {TourHost} host
   * @param {Map<string, StepView>} views The steps that were opened before, with their answers.
   */
  constructor(host, views) {
    this.host = host;
    this.#views = views;
    // A tour that is mounted anew on its way out must not report its step, and so go back to it.
    this.#solved = [...views.values()].some((view) => view.step.question && view.isSolved);
    const { signal } = this.#listening;
    addEventListener("keydown", (event) => this.#key(event), { signal, capture: true });
    addEventListener("mlviz-paint", () => this.paint(), { signal });
  }

  /**
   * @param {Step[]} steps Only those of one stretch have their words.
   * @param {string | null} current Null stays on the step in view, which the page is behind on.
   */
  show(steps, current) {
    this.#steps = steps;
    for (const step of steps) if ("words" in step) this.#views.get(step.id)?.update(step);
    if (current !== null) this.#awaited = null;
    if (current !== null && current !== this.#current) this.#open(current);
    this.paint();
  }

  get steps() {
    return this.#steps;
  }

  /** The id of the step that is open, or on its way. */
  get wanted() {
    return this.#awaited ?? this.#current;
  }

  /** The step that is open. */
  get view() {
    return this.#views.get(this.#current);
  }

  paint() {
    const { view } = this;
    this.root.ariaBusy = String(this.#awaited !== null);
    if (!view || this.#awaited !== null) return;
    const player = this.host.player();
    const { id, at, show, hide, reveal, question } = view.step;
    if (player && this.#mustMove) {
      this.#mustMove = false;
      player.moveTo(at);
    }
    view.paint(player);
    player?.setCut({ show, hide: view.hasTried ? hide : [...hide, ...reveal] });
    if (question && view.isSolved && !this.#solved) {
      this.#solved = true;
      this.host.report(id, true);
    }
    // For lecture/lectern.js.
    if (this.#isLecture) dispatchEvent(new CustomEvent("mlviz-lecture", { detail: this }));
  }

  dispose() {
    this.#listening.abort();
    this.root.remove();
  }

  get #isLecture() {
    return this.#steps.some((step) => typeof step.notes === "string");
  }

  /** @param {string | undefined} id */
  go(id) {
    if (!id || id === this.wanted) return;
    const isAtHand = this.#awaited === null && this.#steps.some((s) => s.id === id && "words" in s);
    if (isAtHand) {
      this.#open(id);
      this.#mustMove = true;
    } else this.#awaited = id;
    this.host.report(id, this.#solved);
    this.paint();
  }

  /** @param {number} by */
  #move(by) {
    const ids = this.#steps.map(({ id }) => id);
    if (!this.#isLecture) ids.push(NEXT_LESSON);
    this.go(ids[ids.indexOf(this.wanted) + by]);
  }

  /** @param {string} id */
  #open(id) {
    const step = /** @type {Step} */ (this.#steps.find((each) => each.id === id));
    const view = this.#views.get(id) ?? new StepView(step);
    view.answered = (isFirst) => this.#answered(isFirst);
    this.#views.set(id, view);
    this.#current = this.root.dataset.step = id;
    this.#mustMove = false;
    this.root.classList.toggle("mlviz-in-lab", step.lab);
    this.root.classList.toggle("mlviz-lecture", this.#isLecture);
    this.root.classList.toggle("mlviz-alone", step.alone);
    this.#body.replaceChildren(view.element);
    this.#drawNav(step);
    this.host.opened(step);
  }

  /** @param {boolean} isFirst */
  #answered(isFirst) {
    const play = this.view?.step.play;
    if (isFirst && play) this.host.player()?.play(play);
    this.paint();
  }

  /** @param {Step} step */
  #drawNav(step) {
    const place = this.#steps.indexOf(step);
    const isQuestion = (/** @type {Step} */ { id }) => Number.isNaN(Number(id));
    const peers = this.#steps.filter((each) => isQuestion(each) === step.question);
    const noun = step.question ? "Question" : "Step";
    const dots = peers.map((each, i) => {
      const dot = button("", () => this.go(each.id));
      dot.ariaLabel = dot.title = `${noun} ${i + 1}: ${each.title}`;
      if (each === step) dot.ariaCurrent = "step";
      return dot;
    });
    const isLast = place === this.#steps.length - 1;
    const onward = step.lab ? "Questions" : isLast && !this.#isLecture ? "Next lesson" : "Next";
    const [back, next] = [
      button("Back", () => this.#move(-1)),
      button(onward, () => this.#move(1)),
    ];
    back.disabled = place === 0;
    next.disabled = isLast && this.#isLecture;
    next.className = "mlviz-next";
    const count = make("span", {}, `${noun} ${peers.indexOf(step) + 1} of ${peers.length}`);
    const hadFocus = this.#nav.contains(document.activeElement);
    const wasBack = document.activeElement === this.#nav.firstChild && !back.disabled;
    this.#nav.replaceChildren(back, make("div", {}, count, make("div", {}, ...dots)), next);
    if (hadFocus) (wasBack ? back : next).focus({ preventScroll: true });
  }

  /** A clicker sends these two keys. @param {KeyboardEvent} event */
  #key(event) {
    const by = { PageDown: 1, PageUp: -1 }[event.key];
    if (!by || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    this.#move(by);
  }
}
