// What stands below a lab's picture: experiments, the maths, the code and a self-check.

import { button, make } from "../../drawing/player/dom.js";
import { StepView } from "../../drawing/player/step.js";
import { json } from "./files.js";
import { ANSWERED, reach } from "./progress.js";
import { prose } from "./words.js";

const TABS = ["Try this", "The maths", "The code", "Check yourself"];

/** @param {string} place */
const standingAt = (place) =>
  place ? [make("p", { class: "caption" }, `The numbers here are those for ${place}.`)] : [];

/** @param {string} heading @param {string} text */
const code = (heading, text) => [
  make("p", {}, make("strong", {}, heading)),
  make("pre", { tabindex: 0 }, text),
];

export class Notes {
  #tabs = TABS.map((name, i) => button(name, () => this.#open(i)));
  #body = make("div", { class: "stack" });
  element = make(
    "section",
    { class: "notes" },
    make("div", { class: "tabs" }, ...this.#tabs),
    this.#body,
  );
  #tab = 0;
  #turn = 0;
  /** @type {BuiltView["notes"]} */
  #notes = null;
  /** Those whose numbers follow the player. @type {StepView[]} */
  #live = [];
  /** They keep their answers while another tab is open. @type {StepView[]} */
  #questions = [];

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {(title: string) => void} experiment
   * @param {(step: string) => void} goTo
   */
  constructor(stage, experiment, goTo) {
    this.stage = stage;
    this.experiment = experiment;
    this.goTo = goTo;
  }

  /** @param {BuiltView["notes"]} notes */
  show(notes) {
    const isNew = !this.#notes || (notes !== this.#notes && [1, 2].includes(this.#tab));
    this.#notes = notes;
    this.element.hidden = !notes;
    if (notes && isNew) this.#open(this.#tab);
  }

  paint() {
    for (const view of this.#live) view.paint(this.stage.player);
  }

  /** @param {number} tab */
  async #open(tab) {
    const [notes, turn] = [this.#notes, ++this.#turn];
    if (!notes || !mlvizPage.notes) return;
    this.#tab = tab;
    this.#tabs.forEach((each, i) => (each.ariaPressed = String(i === tab)));
    const wanted = await json(tab === 2 ? notes.source : mlvizPage.notes).catch(() => null);
    if (turn !== this.#turn) return;
    this.#live = [];
    const drawers = [this.#experiments, this.#maths, this.#code, this.#check];
    const failure = make("p", { class: "warning" }, "This did not load. Check the connection.");
    this.#body.replaceChildren(...(wanted ? drawers[tab].call(this, wanted) : [failure]));
    this.paint();
  }

  /** @param {LessonNotes} lesson */
  #experiments({ experiments }) {
    const cards = experiments.map(({ title, question }) => {
      const start = button("Predict, then look", () => this.experiment(title));
      return make(
        "div",
        { class: "stack" },
        make("strong", {}, title),
        prose(question).element,
        start,
      );
    });
    return [make("div", { class: "experiments" }, ...cards)];
  }

  #maths() {
    this.#live = [prose(this.#notes?.maths ?? "")];
    const words = make("div", { class: "prose" }, this.#live[0].element);
    return [...standingAt(this.#notes?.mathsPlace ?? ""), words];
  }

  /** @param {string} source */
  #code(source) {
    return [
      ...code("One call shows this picture in a notebook:", this.#notes?.call ?? ""),
      ...code("This works out the picture's numbers, step by step:", this.#notes?.snippet ?? ""),
      ...standingAt(this.#notes?.snippetPlace ?? ""),
      ...code("This runs the lesson:", source),
    ];
  }

  /** @param {LessonNotes} lesson */
  #check({ recap }) {
    if (!this.#questions.length) this.#questions = recap.map((step) => this.#question(step));
    const parts = this.#questions.map(({ element }) => element);
    return [make("div", { class: "prose mlviz-tour" }, ...parts)];
  }

  /** @param {Step} step */
  #question(step) {
    const view = new StepView(
      step.goal.length ? { ...step, words: "", goal: [], outcome: "" } : { ...step, play: null },
    );
    if (step.goal.length)
      view.element.append(button("Answer on the picture", () => this.goTo(step.id)));
    view.answered = () => {
      view.paint(null);
      if (view.isSolved) reach(mlvizPage.lesson, ANSWERED);
    };
    view.paint(null);
    return view;
  }
}
