// Writes a crowd of points or images straight into pixels: thousands of canvas calls are too slow.

import { surface } from "./dom.js";

// Room around the picture, so that a mask may hang over its edge without a check for each pixel.
const BORDER = 64;

/**
 * The pixels of a square picture that are not clear, as offsets from its centre in a raster.
 * @typedef {{offsets: Int32Array, alphas: Uint8Array, length: number, reach: number}} Mask
 */

export class Raster {
  #image = new ImageData(1, 1);
  #pixels = new Uint32Array(1);
  #canvas = document.createElement("canvas");
  #width = 1;
  #height = 1;
  /** The rows that hold anything. */
  #top = 0;
  #bottom = 0;

  /**
   * @param {number} width
   * @param {number} height
   */
  clear(width, height) {
    if (this.#width === width + 2 * BORDER && this.#height === height + 2 * BORDER) {
      this.#pixels.fill(0, this.#top * this.#width, (this.#bottom + 1) * this.#width);
    } else {
      [this.#width, this.#height] = [width + 2 * BORDER, height + 2 * BORDER];
      this.#image = new ImageData(this.#width, this.#height);
      this.#pixels = new Uint32Array(this.#image.data.buffer);
    }
    [this.#top, this.#bottom] = [this.#height, 0];
  }

  /**
   * @param {number} side
   * @param {(row: number, column: number) => number} alphaAt
   * @param {Mask} [mask] One of the same side, to fill again.
   * @returns {Mask}
   */
  mask(side, alphaAt, mask) {
    const half = side >> 1;
    mask ??= {
      offsets: new Int32Array(side * side),
      alphas: new Uint8Array(side * side),
      length: 0,
      reach: half + 1,
    };
    mask.length = 0;
    for (let row = 0; row < side; row++) {
      for (let column = 0; column < side; column++) {
        const alpha = alphaAt(row, column);
        if (alpha < 12) continue;
        mask.offsets[mask.length] = (row - half) * this.#width + column - half;
        mask.alphas[mask.length++] = alpha;
      }
    }
    return mask;
  }

  /**
   * @param {Mask} mask
   * @param {number} x
   * @param {number} y
   * @param {number} rgb
   * @param {number} opacity
   */
  put({ offsets, alphas, length, reach }, x, y, rgb, opacity) {
    const column = (x + BORDER + 0.5) | 0;
    const row = (y + BORDER + 0.5) | 0;
    if (
      column < reach ||
      row < reach ||
      column + reach >= this.#width ||
      row + reach >= this.#height
    )
      return;
    if (row - reach < this.#top) this.#top = row - reach;
    if (row + reach > this.#bottom) this.#bottom = row + reach;
    const pixels = this.#pixels;
    const centre = row * this.#width + column;
    const strength = (opacity * 256) | 0;
    for (let i = 0; i < length; i++) {
      const at = centre + offsets[i];
      const alpha = (alphas[i] * strength) >> 8;
      const under = pixels[at];
      const cover = under >>> 24;
      // The stronger of the two gives the colour, which is far cheaper than a true blend.
      const color = alpha >= 128 || alpha >= cover ? rgb : under & 0xffffff;
      pixels[at] = color | ((alpha + (((255 - alpha) * cover) >> 8)) << 24);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number[]} [blank] Its clip, if that is still empty. The pixels then need no blending.
   */
  show(context, blank) {
    if (blank) {
      const [left, top, width, height] = blank;
      const [x, y] = [left + BORDER, top + BORDER];
      return context.putImageData(this.#image, -BORDER, -BORDER, x, y, width, height);
    }
    const { width, height } = context.canvas;
    const top = Math.max(0, this.#top - BORDER);
    const rows = Math.min(height, this.#bottom + 1 - BORDER) - top;
    if (rows <= 0) return;
    surface(width, height, this.#canvas).putImageData(
      this.#image,
      -BORDER,
      -BORDER,
      BORDER,
      BORDER + top,
      width,
      rows,
    );
    context.drawImage(this.#canvas, 0, top, width, rows, 0, top, width, rows);
  }
}

/** @type {WeakMap<HTMLCanvasElement, Uint8ClampedArray>} */
const stampPixels = new WeakMap();

/**
 * A stamp's alpha at each place.
 * @param {HTMLCanvasElement} stamp
 * @returns {(row: number, column: number) => number}
 */
export function stampAlpha(stamp) {
  const side = stamp.width;
  const data =
    stampPixels.get(stamp) ?? surface(side, side, stamp).getImageData(0, 0, side, side).data;
  stampPixels.set(stamp, data);
  return (row, column) => data[4 * (row * side + column) + 3];
}

/**
 * Image `index` of a stack, resampled to a square of `side` pixels.
 * @param {Tensor} sprites
 * @param {number} index
 * @param {number} side
 * @returns {(row: number, column: number) => number}
 */
export function spriteAlpha({ data, shape: [, height, width] }, index, side) {
  const [start, down, across] = [index * height * width, height / side, width / side];
  return (row, column) =>
    data[start + (((row + 0.5) * down) | 0) * width + (((column + 0.5) * across) | 0)];
}
