// Writes a crowd of points or images straight into pixels: thousands of canvas calls are too slow.

import { surface } from "./dom.js";

export class Raster {
  #image = new ImageData(1, 1);
  #pixels = new Uint32Array(1);
  #canvas = document.createElement("canvas");

  /**
   * @param {number} width
   * @param {number} height
   */
  clear(width, height) {
    if (this.#image.width === width && this.#image.height === height) this.#pixels.fill(0);
    else {
      this.#image = new ImageData(width, height);
      this.#pixels = new Uint32Array(this.#image.data.buffer);
    }
  }

  /**
   * Paints the square `mask` of alphas, centred on (x, y), in one colour.
   * @param {ArrayLike<number>} mask
   * @param {number} side
   * @param {number} x
   * @param {number} y
   * @param {number} rgb
   * @param {number} opacity
   */
  put(mask, side, x, y, rgb, opacity) {
    const { width, height } = this.#image;
    const pixels = this.#pixels;
    const left = Math.round(x - side / 2);
    const top = Math.round(y - side / 2);
    const firstColumn = Math.max(0, -left);
    const lastColumn = Math.min(side, width - left);
    for (let row = Math.max(0, -top); row < Math.min(side, height - top); row++) {
      const start = (top + row) * width + left;
      for (let column = firstColumn; column < lastColumn; column++) {
        const alpha = (mask[row * side + column] * opacity) | 0;
        if (alpha === 0) continue;
        const under = pixels[start + column];
        const cover = under >>> 24;
        // The stronger of the two gives the colour, which is far cheaper than a true blend.
        const color = alpha >= 128 || alpha >= cover ? rgb : under & 0xffffff;
        pixels[start + column] = color | ((alpha + (((255 - alpha) * cover) >> 8)) << 24);
      }
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  show(context) {
    surface(this.#image.width, this.#image.height, this.#canvas).putImageData(this.#image, 0, 0);
    context.drawImage(this.#canvas, 0, 0);
  }
}

/** @type {WeakMap<HTMLCanvasElement, Uint8ClampedArray>} */
const masks = new WeakMap();

/** @param {HTMLCanvasElement} stamp */
export function maskOf(stamp) {
  let mask = masks.get(stamp);
  if (!mask) {
    const { width, height } = stamp;
    const { data } = surface(width, height, stamp).getImageData(0, 0, width, height);
    mask = data.filter((_, i) => i % 4 === 3);
    masks.set(stamp, mask);
  }
  return mask;
}

/**
 * Resamples image `index` of a stack into the square `target`.
 * @param {Tensor} sprites
 * @param {number} index
 * @param {Uint8Array} target
 * @param {number} side
 */
export function scaleSprite({ data, shape: [, height, width] }, index, target, side) {
  for (let row = 0; row < side; row++) {
    const start = (index * height + ((((row + 0.5) * height) / side) | 0)) * width;
    for (let column = 0; column < side; column++) {
      target[row * side + column] = data[start + ((((column + 0.5) * width) / side) | 0)];
    }
  }
}
