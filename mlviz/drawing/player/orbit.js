// A 3-D box seen from outside, and the surfaces in it.

import { paintText } from "./labels.js";
import { setPen } from "./paths.js";
import { clamp, list, tensor } from "./tensors.js";
import { colorAt, colorScale } from "./theme.js";
import palette from "./palette.js";

const HEIGHT = 0.62; // of the box, against a width of 1
const RADIANS = Math.PI / 180;

export class Orbit {
  /** @type {Box} */
  box = { left: 0, top: 0, width: 1, height: 1 };
  /** @type {Pair[]} */
  ranges = [];
  /** What the pointer has added to the scene's own angles. */
  #turned = [0, 0];
  #angles = [0, 0];

  /**
   * @param {Spec} space
   * @param {Box} room
   */
  fit(space, room) {
    this.box = room;
    this.ranges = [space.x, space.y, space.z];
    this.#angles = [space.azimuth, space.elevation];
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  turn(right, down) {
    const lowest = -this.#angles[1];
    this.#turned = [
      this.#turned[0] + right / 2,
      clamp(this.#turned[1] + down / 2, lowest, lowest + 90),
    ];
  }

  get isTurned() {
    return this.#turned.some(Boolean);
  }

  get azimuth() {
    return (this.#angles[0] + this.#turned[0]) * RADIANS;
  }

  /** @param {Tensor} points */
  project({ data }) {
    const { left, top, width, height } = this.box;
    const elevation = (this.#angles[1] + this.#turned[1]) * RADIANS;
    const [cos, sin] = [Math.cos(this.azimuth), Math.sin(this.azimuth)];
    const [tilt, rise] = [Math.sin(elevation), HEIGHT * Math.cos(elevation)];
    const scale = Math.min(width / 1.62, height / (Math.SQRT2 * tilt + rise + 0.1));
    const [[x0, x1], [y0, y1], [z0, z1]] = this.ranges;
    const pixels = new Float32Array((data.length / 3) * 2);
    for (let from = 0, to = 0; from < data.length; from += 3, to += 2) {
      const x = (data[from] - x0) / (x1 - x0) - 0.5;
      const y = (data[from + 1] - y0) / (y1 - y0) - 0.5;
      const z = (data[from + 2] - z0) / (z1 - z0) - 0.5;
      pixels[to] = left + width / 2 + scale * (x * cos - y * sin);
      pixels[to + 1] = top + height / 2 - scale * ((x * sin + y * cos) * tilt + z * rise);
    }
    return pixels;
  }
}

/**
 * Round values inside a range.
 * @param {Pair} range
 */
function ticks([low, high]) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = power * ([1, 2, 5].find((size) => (high - low) / (size * power) <= 5) ?? 10);
  const first = Math.ceil(low / step);
  const count = Math.floor(high / step) - first + 1;
  return Array.from({ length: count }, (_, i) => Number(((first + i) * step).toPrecision(6)));
}

/**
 * The floor, the ticks and the names of the three axes.
 * @param {Brush} brush
 * @param {string[]} labels
 */
export function paintFrame(brush, labels) {
  const orbit = /** @type {Orbit} */ (brush.view);
  const { context, theme } = brush;
  const [xs, ys, zs] = orbit.ranges;
  const [cos, sin] = [Math.cos(orbit.azimuth), Math.sin(orbit.azimuth)];
  const [nearX, nearY] = [xs[Number(sin < 0)], ys[Number(cos < 0)]];
  const [leftX, leftY] = [xs[Number(cos < 0)], ys[Number(sin > 0)]];
  const middle = orbit.project(tensor([xs, ys].map(([a, b]) => (a + b) / 2).concat(zs[0])));
  /** Each axis as a function from its value to a place on the box. @type {((value: number) => number[])[]} */
  const edges = [(x) => [x, nearY, zs[0]], (y) => [nearX, y, zs[0]], (z) => [leftX, leftY, z]];

  /** @type {(from: number[], to: number[], color: string) => void} */
  const segment = (from, to, color) => {
    const [x0, y0, x1, y1] = orbit.project(tensor([from, to]));
    setPen(brush, color, 1);
    context.beginPath();
    context.moveTo(x0, y0);
    context.lineTo(x1, y1);
    context.stroke();
  };
  for (const x of [...xs, ...ticks(xs)])
    segment([x, ys[0], zs[0]], [x, ys[1], zs[0]], palette.grid);
  for (const y of [...ys, ...ticks(ys)])
    segment([xs[0], y, zs[0]], [xs[1], y, zs[0]], palette.grid);

  edges.forEach((edge, axis) => {
    const [low, high] = orbit.ranges[axis];
    segment(edge(low), edge(high), palette.muted);
    const [x, y] = orbit.project(tensor(edge((low + high) / 2)));
    const outward = axis === 2 ? Math.PI : Math.atan2(y - middle[1], x - middle[0]);
    /** @type {(value: number, away: number) => Pair} */
    const beside = (value, away) => {
      const [atX, atY] = orbit.project(tensor(edge(value)));
      return [
        atX + away * theme.size * Math.cos(outward),
        atY + away * theme.size * Math.sin(outward),
      ];
    };
    const [nameX, nameY] = axis === 2 ? beside(high, 0) : beside((low + high) / 2, 3);
    paintText(
      brush,
      labels[axis],
      [nameX, nameY - (axis === 2 ? 1.3 * theme.size : 0)],
      palette.ink,
    );
    for (const value of ticks([low, high])) {
      paintText(brush, String(value).replace("-", "−"), beside(value, 1.2), palette.muted, {
        weight: 400,
        optional: true,
      });
    }
  });
}

/**
 * @param {Brush} brush
 * @param {SurfaceMark} mark
 */
export function paintSurface({ context, view, theme }, mark) {
  const {
    data,
    shape: [rows, columns],
  } = mark.heights;
  const [[x0, x1, y0, y1], [low, high]] = [list(mark.extent), list(mark.domain)];
  const corners = new Float32Array(3 * data.length);
  for (let i = 0; i < data.length; i++) {
    corners[3 * i] = x0 + ((i % columns) / (columns - 1)) * (x1 - x0);
    corners[3 * i + 1] = y0 + (Math.floor(i / columns) / (rows - 1)) * (y1 - y0);
    corners[3 * i + 2] = data[i];
  }
  const pixels = view.project({ data: corners, shape: [data.length, 3] });
  const { azimuth } = /** @type {Orbit} */ (view);
  const scale = colorScale(mark.colors, theme);
  context.globalAlpha = mark.opacity;
  // Far to near, so that a ridge hides what lies behind it.
  for (let r = 0; r < rows - 1; r++) {
    for (let c = 0; c < columns - 1; c++) {
      const row = Math.cos(azimuth) > 0 ? rows - 2 - r : r;
      const at = row * columns + (Math.sin(azimuth) > 0 ? columns - 2 - c : c);
      const quad = [at, at + 1, at + columns + 1, at + columns];
      const mean = quad.reduce((total, i) => total + data[i], 0) / 4;
      if (Number.isNaN(mean)) continue;
      context.fillStyle = colorAt(scale, (mean - low) / (high - low));
      context.beginPath();
      for (const i of quad) context.lineTo(pixels[2 * i], pixels[2 * i + 1]);
      context.fill();
    }
  }
}
