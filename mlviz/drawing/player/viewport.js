// Maps a panel's data to pixels and back, through zoom and pan.

import { clamp } from "./tensors.js";

const MOST_ZOOM = 200;

export class Viewport {
  /** @type {Box} */
  box = { left: 0, top: 0, width: 1, height: 1 };
  zoom = 1;
  /** The centre of the view, as a share of the unzoomed one. @type {Pair} */
  #centre = [0.5, 0.5];
  /** The unzoomed ranges, as powers of ten on a log axis. @type {Pair[]} */
  #home = [
    [0, 1],
    [0, 1],
  ];
  #log = [false, false];

  /**
   * @param {Spec} panel
   * @param {Box} room
   */
  fit(panel, room) {
    this.#log = [panel.log_x, panel.log_y];
    this.#home = [panel.x, panel.y].map((range, i) =>
      this.#log[i] ? range.map(Math.log10) : range,
    );
    this.box = { ...room };
    if (panel.aspect === "free") return;
    const [across, up] = this.#home.map(([from, to]) => Math.abs(to - from));
    const scale = Math.min(room.width / across, room.height / up);
    if (panel.aspect === "grow") {
      const growth = [room.width / (scale * across), room.height / (scale * up)];
      this.#home = this.#home.map((range, i) => part(range, 0.5, growth[i]));
    } else {
      const [width, height] = [scale * across, scale * up];
      this.box = { left: room.left + (room.width - width) / 2, top: room.top, width, height };
    }
  }

  /** The ranges in view, as powers of ten on a log axis. */
  get ranges() {
    return this.#home.map((range, i) => part(range, this.#centre[i], 1 / this.zoom));
  }

  /** Pixels for one unit of x. */
  get scale() {
    const [from, to] = this.ranges[0];
    return this.box.width / Math.abs(to - from);
  }

  /** @param {Tensor} points */
  project({ data }) {
    const { left, top, width, height } = this.box;
    const [[x0, x1], [y0, y1]] = this.ranges;
    const [logX, logY] = this.#log;
    const [perX, perY] = [width / (x1 - x0), height / (y1 - y0)];
    const pixels = new Float32Array(data.length);
    for (let i = 0; i < data.length; i += 2) {
      pixels[i] = left + ((logX ? power(data[i]) : data[i]) - x0) * perX;
      pixels[i + 1] = top + (y1 - (logY ? power(data[i + 1]) : data[i + 1])) * perY;
    }
    return pixels;
  }

  /**
   * @param {Pair} pixel
   * @returns {Pair}
   */
  invert(pixel) {
    const shares = this.#shares(pixel);
    const [x, y] = this.ranges.map(([from, to], i) => {
      const value = from + shares[i] * (to - from);
      return this.#log[i] ? 10 ** value : value;
    });
    return [x, y];
  }

  /**
   * Zooms by `factor` and pans, so that what was under `from` ends up under `to`.
   * @param {Pair} from
   * @param {Pair} to
   * @param {number} factor
   */
  move(from, to, factor = 1) {
    const zoom = clamp(this.zoom * factor, 1, MOST_ZOOM);
    const [before, after] = [this.#shares(from), this.#shares(to)];
    for (const i of [0, 1]) {
      const centre = this.#centre[i] + (before[i] - 0.5) / this.zoom - (after[i] - 0.5) / zoom;
      this.#centre[i] = clamp(centre, 0.5 / zoom, 1 - 0.5 / zoom);
    }
    this.zoom = zoom;
  }

  /** @returns {Pair} */
  get middle() {
    return [this.box.left + this.box.width / 2, this.box.top + this.box.height / 2];
  }

  /** @param {Pair} pixel */
  #shares([x, y]) {
    return [(x - this.box.left) / this.box.width, 1 - (y - this.box.top) / this.box.height];
  }
}

/** Zero lies far below a log axis rather than nowhere. @param {number} value */
const power = (value) => Math.log10(Math.max(value, 1e-45));

/**
 * @param {Pair} range
 * @param {number} centre
 * @param {number} share
 * @returns {Pair}
 */
function part([from, to], centre, share) {
  return [from + (centre - share / 2) * (to - from), from + (centre + share / 2) * (to - from)];
}
