// A 3-D plot that the pointer or the arrow keys turn.

import { Orbit, paintFrame } from "./orbit.js";
import { Plot } from "./plot.js";
import { arrowStep } from "./pointer.js";
import { Finger, canScroll, holdPage } from "./touch.js";

export class Space extends Plot {
  #orbit = new Orbit();

  /** @param {Host} host */
  constructor(host) {
    super(host);
    const { stage } = this;
    /** @type {Pair} */
    let before = [0, 0];
    /** @type {Finger | null} */
    let undecided = null;
    holdPage(stage, () => !undecided);
    stage.style.cursor = "grab";
    stage.style.touchAction = "pan-y pinch-zoom";
    stage.onpointerdown = (event) => {
      stage.setPointerCapture(event.pointerId);
      before = this.locate(event);
      undecided = canScroll(event) ? new Finger(event) : null;
    };
    stage.onpointermove = (event) => {
      if (!stage.hasPointerCapture(event.pointerId)) return;
      if (undecided && !undecided.drags(event)) return;
      undecided = null;
      const [x, y] = this.locate(event);
      this.#turn([x - before[0], y - before[1]]);
      before = [x, y];
    };
    this.canvas.tabIndex = 0;
    this.canvas.onkeydown = (event) => {
      const step = arrowStep(event);
      if (step) this.#turn(step);
    };
  }

  /** @param {Pair} pixels */
  #turn(pixels) {
    this.#orbit.turn(...pixels);
    this.refresh();
  }

  layout() {
    this.#orbit.fit(this.spec, this.measure());
  }

  get isInUse() {
    return this.#orbit.isTurned;
  }

  paint(onlyText = false) {
    if (onlyText) return;
    const brush = this.begin(this.#orbit);
    if (!brush) return;
    paintFrame(brush, this.spec.labels);
    this.paintMarks(brush);
  }
}
