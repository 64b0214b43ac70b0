// The parts of a lesson's page, filled from a built view.

import { make } from "../../drawing/player/dom.js";
import { Items } from "./items.js";

const PICTURE = { kind: "picture", name: null };

export class Layout {
  side = make("div", { class: "side" });
  #instruction = make("div", { class: "instruction" });
  #sidebar;
  #selector;
  #controls;
  #main;
  /** @type {BuiltView | null} */
  #view = null;
  /** The names of the controls that the step in view shows. @type {string[]} */
  #named = [];

  /** @param {ItemHost} host @param {Record<"tour" | "experiment" | "notes", HTMLElement>} parts */
  constructor(host, { tour, experiment, notes }) {
    const items = (/** @type {string} */ name) => new Items(make("div", { class: name }), host);
    this.#sidebar = items("stack");
    this.#selector = items("selector");
    this.#controls = items("stack");
    this.#main = items("stack main");
    this.side.append(tour, this.#controls.element);
    const scenes = make("div", { class: "scenes" }, this.#selector.element, this.#instruction);
    const stage = make("div", { class: "stage" }, scenes, experiment, this.#main.element);
    const settings = make(
      "details",
      { class: "settings" },
      make("summary", {}, "Settings"),
      this.#sidebar.element,
    );
    const isWide = matchMedia("(min-width: 701px)");
    (isWide.onchange = () => (settings.open = isWide.matches))();
    document
      .querySelector("main")
      ?.append(settings, make("div", { class: "body" }, this.side, stage), notes, footer());
  }

  /** @param {BuiltView} view @param {Outline | null} step @param {boolean} hasPicture */
  draw(view, step, hasPicture) {
    this.#view = view;
    const { dataset, classList } = document.body;
    dataset.mode = step?.stretch ? "guided" : step ? "recap" : "lab";
    classList.toggle("alone", !view.slug);
    classList.toggle("no-settings", !view.sidebar?.length);
    this.#instruction.innerHTML = view.instruction ?? "";
    this.#selector.draw(view.selector ?? []);
    this.#sidebar.draw(view.sidebar ?? []);
    const hasPlace = !step?.stretch && hasPicture;
    this.#main.draw(hasPlace ? view.main : [...view.main, PICTURE]);
    this.showControls(step?.stretch ? this.#named : []);
  }

  /** @param {string[]} names */
  showControls(names) {
    this.#named = names;
    this.#controls.draw(
      this.#view?.controls?.filter(({ name }) => names.includes(name ?? "")) ?? [],
    );
  }

  mark() {
    for (const items of [this.#controls, this.#sidebar, this.#selector, this.#main]) items.mark();
  }
}

function footer() {
  const { lesson, root, before, after } = mlvizPage;
  if (!lesson) return "";
  return make(
    "nav",
    { class: "footer", "aria-label": "Lessons before and after" },
    make("a", { href: root + before.lab }, `← Previous: ${before.title}`),
    make("a", { href: root + after.tour }, `Next: ${after.title} →`),
  );
}
