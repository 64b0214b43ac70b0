// One step of a tour: its words, and how far the student has come with its question or goal.

import { make, write } from "./dom.js";
import { holds } from "./goal.js";

/** The HTML is made by mlviz/course/markup.py, which lets no author's tag through. */
const fromHtml = (/** @type {string} */ html, /** @type {string} */ name) =>
  Object.assign(make("div", { class: name }), { innerHTML: html });

export class StepView {
  element = make("div", { class: "mlviz-step" });
  /** The answer that was chosen, or -1. */
  #chosen = -1;
  #isMet = false;
  #hasPlayed = false;
  #result = make("div", { class: "mlviz-result", "aria-live": "polite" });
  #built = "";
  #painted = "";

  /** @type {(isFirst: boolean) => void} */
  answered = () => {};

  /** @param {Step} step */
  constructor(step) {
    this.step = step;
    this.element.addEventListener("click", (event) => this.#explain(event));
    this.element.addEventListener(
      "keydown",
      (e) => ["Enter", " "].includes(e.key) && this.#explain(e),
    );
    this.update(step);
  }

  /** Whether the student has answered, and met the goal. */
  get hasTried() {
    const { answers, goal } = this.step;
    return (!answers.length || this.#chosen >= 0) && (!goal.length || this.#isMet);
  }

  get isSolved() {
    return this.hasTried && (this.step.answers[this.#chosen]?.right ?? this.#isMet);
  }

  /** A control may have changed the numbers that the words quote. @param {Step} step */
  update(step) {
    this.step = step;
    if (JSON.stringify(step) === this.#built) return;
    this.#built = JSON.stringify(step);
    this.#painted = "";
    const words = fromHtml(step.words, "mlviz-words");
    if (step.goal.length) words.lastElementChild?.classList.add("mlviz-task");
    else if (step.answers.length) words.lastElementChild?.classList.add("mlviz-asking");
    const answers = step.answers.map(({ text }, i) => {
      const choice = make("button", { type: "button" }, fromHtml(text, ""));
      choice.onclick = () => {
        const isFirst = this.#chosen < 0;
        this.#chosen = i;
        this.answered(isFirst);
      };
      return choice;
    });
    this.element.replaceChildren(
      make("h2", {}, step.title),
      words,
      make("div", { class: "mlviz-answers" }, ...answers),
      this.#result,
    );
  }

  /** @param {import("./player.js").Player | null} player Null while there is no picture. */
  paint(player) {
    const { goal, play, answers } = this.step;
    const read = (/** @type {string} */ name) => player?.readout(name) ?? "…";
    this.#isMet ||=
      goal.length > 0 && Boolean(player) && goal.every((part) => holds(part, read(part.name)));
    if (player && play && this.hasTried) this.#hasPlayed ||= player.isAtEnd(play);
    const isDone = this.hasTried && (!play || this.#hasPlayed);
    const painted = [this.#chosen, this.#isMet, isDone].join();
    if (painted !== this.#painted) {
      this.#painted = painted;
      this.element.dataset.met = String(this.#isMet);
      this.element.querySelectorAll(".mlviz-answers > button").forEach((choice, i) => {
        choice.ariaPressed = String(i === this.#chosen);
        choice.className = isDone && i === this.#chosen ? `mlviz-${answers[i].right}` : "";
      });
      this.#result.replaceChildren(...this.#verdict(isDone));
    }
    for (const span of this.element.querySelectorAll("[data-live]"))
      if (player || !span.firstChild) write(span, read(span.getAttribute("data-live") ?? ""));
    for (const span of /** @type {NodeListOf<HTMLElement>} */ (
      this.element.querySelectorAll("[data-tint]")
    )) {
      const tint = span.dataset.tint ?? "";
      span.style.textDecorationColor = player?.theme.color(tint) ?? tint;
    }
  }

  /** @param {boolean} isDone */
  #verdict(isDone) {
    const answer = this.step.answers[this.#chosen];
    if (!isDone) return answer ? [make("p", {}, "Now watch the picture play to its end.")] : [];
    const parts = [answer?.reason, this.step.outcome].map((html) => fromHtml(html ?? "", ""));
    const said = parts.filter((part) => part.firstElementChild);
    const lead = answer ? (answer.right ? "Right. " : "Not quite. ") : this.#isMet && "Done. ";
    if (lead && !said.length) return [make("p", {}, make("strong", {}, lead))];
    if (lead) said[0].firstElementChild?.prepend(make("strong", {}, lead));
    return said;
  }

  /** Opens a term's meaning under its paragraph, or closes it. @param {Event} event */
  #explain(event) {
    const term = /** @type {HTMLElement} */ (event.target).closest("[data-meaning]");
    if (!term) return;
    event.preventDefault();
    const wasOpen = term.ariaExpanded === "true";
    this.element.querySelector(".mlviz-meaning")?.remove();
    this.element.querySelector("[aria-expanded=true]")?.setAttribute("aria-expanded", "false");
    if (wasOpen) return;
    term.ariaExpanded = "true";
    const meaning = term.getAttribute("data-meaning") ?? "";
    term.closest("p, li")?.append(make("span", { class: "mlviz-meaning", role: "note" }, meaning));
  }
}
