// Prose from mlviz/course/markup.py, which lets no author's tag through.

import { make } from "../../drawing/player/dom.js";
import { StepView } from "../../drawing/player/step.js";

/** Without the paragraph around it. @param {string} html */
export function inline(html) {
  return Object.assign(make("span"), { innerHTML: html.trim().replace(/^<p>|<\/p>$/g, "") });
}

/** As a step's words: terms open their meaning, and numbers follow the player. @param {string} html */
export function prose(html) {
  const step = /** @type {Step} */ (
    /** @type {unknown} */ ({ title: "", words: html, outcome: "", answers: [], goal: [] })
  );
  const view = new StepView(step);
  view.element.querySelector("h2")?.remove();
  view.paint(null);
  return view;
}
