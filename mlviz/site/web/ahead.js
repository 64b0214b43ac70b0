// While the student reads, paints the pictures that they are likely to ask for next.

import { framesOf } from "./address.js";
import { view as loadView } from "./files.js";
import { cutOf } from "./stage.js";

// Long enough to keep out of the way of a drag, or of a key that is held down.
const REST = 80;

export class Ahead {
  #timer = 0;
  /** What the control under the pointer or the focus would change to. @type {() => Change[]} */
  #likely = () => [];

  /** @param {import("./visit.js").Visit} visit @param {import("./stage.js").Stage} stage */
  constructor(visit, stage) {
    this.visit = visit;
    this.stage = stage;
  }

  /** @param {() => Change[]} likely */
  expect(likely) {
    this.#likely = likely;
    this.start();
  }

  start() {
    this.stop();
    const timer = (this.#timer = setTimeout(async () => {
      const changed = this.#likely().map(({ values }) => this.visit.after(values));
      for (const place of [...changed, ...this.#nextStep()]) {
        // A failure shows when the view is wanted.
        const rehearse = await this.#load(place).catch(() => null);
        if (timer !== this.#timer) return;
        rehearse?.();
        // A key that came meanwhile goes first.
        await new Promise((later) => setTimeout(later));
      }
    }, REST));
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #nextStep() {
    const { step } = this.visit.place;
    const next = step && mlvizPage.steps[mlvizPage.steps.indexOf(step) + 1];
    // The lab has another layout, so its picture would be painted at the wrong size.
    return next?.stretch ? [this.visit.at(next.id)] : [];
  }

  /** @param {import("./visit.js").Place} place */
  async #load(place) {
    const { visit, stage } = this;
    const { step: here, query } = visit.place;
    const isAtHand = place.step !== here && here?.stretch && place.step?.stretch === here.stretch;
    const found = visit.find(isAtHand ? visit.place : place);
    if (!found) return null;
    const [view, scene] = await loadView(found.files);
    if (!scene) return null;
    const step = view.steps?.find(({ id }) => id === place.step?.id);
    const moves = Object.entries(step?.at ?? {}).map(([key, value]) => [key, String(value)]);
    const position = isAtHand ? { ...query, ...Object.fromEntries(moves) } : place.query;
    const frames = framesOf(scene.axes, position, view.frames);
    return () =>
      stage.player?.rehearse(scene, frames, place.step === here ? undefined : cutOf(step));
  }
}
