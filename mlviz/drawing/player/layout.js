// Arranges views in rows and columns, and keeps them across updates of the scene.

import { make } from "./dom.js";
import { Panel } from "./panel.js";
import { Passage } from "./passage.js";
import { Caption, Stats, Table } from "./readouts.js";
import { letSwipesPassSliders } from "./sliders.js";
import { Space } from "./space.js";

letSwipesPassSliders();

/** @type {(spec: Spec) => boolean} */
const holdsPlot = (spec) => spec.views?.some(holdsPlot) ?? Boolean(spec.marks);

export class Group {
  element = make("div");
  kind = "";
  /** @type {View[]} */
  #views = [];

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /** A view of the same kind in the same place lives on, with its zoom and any drag. @param {Spec} spec */
  update(spec) {
    this.kind = spec.kind;
    this.element.className = `mlviz-${spec.kind.toLowerCase()}`;
    this.element.style.setProperty("--phone-columns", spec.phone_columns ?? 1);
    const before = this.#views;
    this.#views = spec.views.map((/** @type {Spec} */ part, /** @type {number} */ i) => {
      const view = before[i]?.kind === part.kind ? before[i] : new VIEWS[part.kind](this.host);
      view.update(part);
      const size = spec.sizes?.[i] ?? Number(spec.kind === "Row" || holdsPlot(part));
      view.element.style.flex = size ? `${100 * size} 1 0` : "none";
      if (!before[i]) this.element.append(view.element);
      else if (before[i] !== view) before[i].element.replaceWith(view.element);
      return view;
    });
    for (const view of before.filter((old) => !this.#views.includes(old))) {
      view.element.remove();
      view.dispose();
    }
  }

  get size() {
    return [this.element.clientWidth, this.element.clientHeight, devicePixelRatio].join();
  }

  /** @returns {boolean} */
  get isInUse() {
    return this.#views.some((view) => view.isInUse);
  }

  layout() {
    return Promise.all(this.#views.map((view) => view.layout()));
  }

  paint(onlyText = false) {
    for (const view of this.#views) view.paint(onlyText);
  }

  dispose() {
    for (const view of this.#views) view.dispose();
  }
}

/** @type {Record<string, new (host: Host) => View>} */
const VIEWS = { Row: Group, Column: Group, Panel, Space, Stats, Caption, Table, Passage };
