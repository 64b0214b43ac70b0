// Where the student is on a page: the step, the settings, and the built view that answers them.

import { amended } from "./address.js";
import { json, library, view } from "./files.js";
import { Index } from "./index.js";

/** @typedef {{step: Outline | null, query: Query}} Place A step of null is the plain lab. */

export class Visit {
  /** The place that was last asked for. It is ahead of the screen while its files load. @type {Place} */
  place = { step: null, query: {} };
  /** The lab's settings, which a tour leaves alone. @type {Query} */
  lab = {};
  #index = new Index(mlvizPage.openings);
  #isWhole = false;

  /** The page came with only its opening views. */
  async loadIndex() {
    const groups = await json(mlvizPage.index);
    if (!this.#isWhole) this.#index = new Index(groups);
    this.#isWhole = true;
  }

  /** @param {string | null | undefined} id @param {Query} [settings] @returns {Place} */
  at(id, settings) {
    const step = mlvizPage.steps.find((each) => each.id === id) ?? null;
    if (!step && !mlvizPage.lesson) return this.at(mlvizPage.steps[0].id, settings);
    return { step, query: step?.stretch ? { ...step.query, ...settings } : (settings ?? this.lab) };
  }

  /** @param {Change["values"]} values */
  after(values) {
    return this.at(this.place.step?.id, amended(this.place.query, values));
  }

  /** With nothing else changed but the scene. @param {Change["values"]} values */
  only(values) {
    const { step, query } = this.place;
    return this.at(step?.id, amended({}, { scene: query.scene ?? null, ...values }));
  }

  /** @param {Place} place */
  find({ step, query }) {
    return this.#index.find(step?.stretch ?? "", query);
  }

  /** @param {Place} place */
  async search(place) {
    if (!this.find(place)) await this.loadIndex();
    return this.find(place);
  }

  /** @param {Place} place */
  isBuilt(place) {
    return this.find(place) ? true : this.#isWhole ? false : undefined;
  }

  /** @param {Place} place */
  prefetch(place) {
    const found = this.find(place);
    // A failure shows when the view is wanted.
    if (found)
      view(found.files)
        .then(([{ needsPlotly }]) => needsPlotly && library(mlvizPage.libraries.plotly))
        .catch(() => {});
  }

  /** @param {Place} place */
  go(place) {
    this.place = place;
    if (!place.step?.stretch) this.lab = place.query;
  }

  /** On a step, a link holds only what differs from the step's view. @param {Place} place @returns {Query} */
  link({ step, query } = this.place) {
    const own = Object.entries(query).filter(([key, text]) => step?.query[key] !== text);
    return { ...(step && { tour: step.id }), ...Object.fromEntries(own.sort()) };
  }
}
