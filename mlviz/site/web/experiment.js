// The running experiment's question, and its outcome once the picture has shown it.

import { make, write } from "../../drawing/player/dom.js";
import { prose } from "./words.js";

const PLAYING = "Watch the picture. The answer appears here when it has played to the end.";
const PAUSED = "To see the answer, press play or drag the picture's slider to its end.";

export class ExperimentView {
  element = make("div", { class: "experiment", hidden: "" });
  #curtain = make("p", { class: "curtain" });
  #hasBegun = false;

  /** @param {Experiment | undefined} experiment */
  show(experiment) {
    this.element.hidden = !experiment;
    document.body.classList.toggle("experimenting", Boolean(experiment));
    if (!experiment) return;
    const { title, question, outcome, plays } = experiment;
    const [asked, answer] = [prose(question).element, prose(outcome).element];
    asked
      .querySelector("p")
      ?.prepend(make("strong", {}, title.endsWith("?") ? title : `${title}.`), " ");
    answer.classList.add("outcome");
    this.#curtain.hidden = !plays;
    this.#hasBegun = false;
    this.element.replaceChildren(asked, this.#curtain, answer);
  }

  /** @param {import("../../drawing/player/clock.js").Clock} clock */
  follow(clock) {
    if (this.element.hidden || this.#curtain.hidden) return;
    const isAtEnd = !clock.axes.length || clock.frames[0] >= clock.last(0);
    // A picture that opens on its last frame has not played yet.
    this.#hasBegun ||= !isAtEnd || !clock.axes.length || !clock.last(0);
    this.#curtain.hidden = isAtEnd && this.#hasBegun;
    write(this.#curtain, clock.playing < 0 ? PAUSED : PLAYING);
  }
}
