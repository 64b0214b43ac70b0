// Shows the image or the note of the point under the pointer.

import { make, surface, write } from "./dom.js";
import { inside } from "./labels.js";
import { clamp, each, nearest } from "./tensors.js";

const REACH = 18;
const GAP = 14;

export class Hover {
  #image = make("canvas");
  #note = make("div");
  element = make("div", { class: "mlviz-hover", hidden: "" }, this.#image, this.#note);

  /** @param {import("./panel.js").Panel} panel */
  constructor(panel) {
    this.panel = panel;
  }

  hide() {
    this.element.hidden = true;
  }

  /** @param {Pair} pixel */
  show(pixel) {
    const { spec, host, view } = this.panel;
    const source = spec.marks.find((/** @type {Spec} */ mark) => mark.sprites || mark.notes);
    if (!source || !inside(view.box, ...pixel)) return this.hide();
    /** @type {PointsMark} */
    const mark = host.clock.now(source);
    const pixels = view.project(mark.xy);
    const index = nearest(pixels, pixel, REACH, (i) => each(mark.classes, i) >= 0);
    if (index < 0) return this.hide();

    this.element.hidden = false;
    this.element.dataset.index = String(index);
    write(
      this.#note,
      mark.notes?.[mark.note_index === null ? index : each(mark.note_index, index)],
    );
    this.#image.hidden = !mark.sprites?.data;
    if (mark.sprites?.data) this.#drawSprite(mark.sprites, index);

    const [x, y] = [pixels[2 * index], pixels[2 * index + 1]];
    const { offsetWidth: wide, offsetHeight: tall } = this.element;
    const { left, top, width, height } = view.box;
    const atX = x + GAP + wide > left + width ? x - GAP - wide : x + GAP;
    const atY = clamp(y - tall - GAP, top, top + height - tall);
    this.element.style.translate = `${Math.max(0, atX)}px ${atY}px`;
  }

  /**
   * @param {Tensor} sprites
   * @param {number} index
   */
  #drawSprite({ data, shape: [, height, width] }, index) {
    const image = new ImageData(width, height);
    for (let i = 0; i < width * height; i++) {
      image.data.fill(data[index * width * height + i], 4 * i, 4 * i + 3);
      image.data[4 * i + 3] = 255;
    }
    surface(width, height, this.#image).putImageData(image, 0, 0);
  }
}
