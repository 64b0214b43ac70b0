// Connects the player's tour to the site's page.

import { button, make } from "../../drawing/player/dom.js";
import { Tour } from "../../drawing/player/tour.js";
import { ANSWERED, notePlace, reach } from "./progress.js";

const NEXT_LESSON = "next";

/** @implements {TourHost} */
export class Guide {
  element = make("div", { class: "stack" });
  /** @type {Tour | null} */
  #tour = null;
  /** The answers outlive a visit to the lab. */
  #opened = new Map();
  #solution = button("Show me a solution", () => {
    const values = this.page.visit.place.step?.solution;
    if (values) this.page.open(this.page.visit.only(values), { rewinds: true });
  });

  /** @param {import("./page.js").Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string | undefined} id Undefined in the plain lab. @param {Step[]} steps Those at hand. */
  show(id, steps) {
    if (!id) {
      this.#tour?.dispose();
      this.#tour = null;
      return this.element.replaceChildren();
    }
    if (!this.#tour) {
      this.#tour = new Tour(this, this.#opened);
      this.element.append(this.#tour.root, this.#solution);
    }
    const all = mlvizPage.steps.map(({ id, title }) => ({
      id,
      title,
      ...steps.find((s) => s.id === id),
    }));
    this.#tour.show(/** @type {Step[]} */ (all), id);
  }

  paint() {
    this.#tour?.paint();
  }

  player() {
    return this.page.stage.player;
  }

  /** @param {string} id @param {boolean} solved */
  report(id, solved) {
    const { lesson, root, after } = mlvizPage;
    if (solved) reach(lesson, ANSWERED);
    if (id !== NEXT_LESSON) return this.page.goTo(id);
    const presents = this.page.presenter.isOn && after.tour !== after.lab;
    location.assign(root + after.tour + (presents ? "&present=1" : ""));
  }

  /** @param {Step} step */
  opened({ id, controls }) {
    this.page.layout.showControls(controls);
    // Only some of the places that a student might try were built.
    this.#solution.hidden = !mlvizPage.steps.find((step) => step.id === id)?.solution;
    // Storage is slow, and the picture comes first.
    setTimeout(() => notePlace(mlvizPage.lesson, id));
  }
}
