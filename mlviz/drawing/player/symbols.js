// The marker shapes, drawn once and then stamped.

import { surface } from "./dom.js";

const ARM = 0.42;
const HALF_PLUS = [
  [1.2, ARM],
  [ARM, ARM],
  [ARM, 1.2],
  [-ARM, 1.2],
  [-ARM, ARM],
  [-1.2, ARM],
];
const PLUS = [...HALF_PLUS, ...HALF_PLUS.map(([x, y]) => [-x, -y])];

/** @type {Record<string, number[][]>} */
const CORNERS = {
  triangle: [
    [0, -1.3],
    [1.2, 0.85],
    [-1.2, 0.85],
  ],
  wedge: [
    [0, 1.3],
    [1.2, -0.85],
    [-1.2, -0.85],
  ],
  square: [
    [-0.9, -0.9],
    [0.9, -0.9],
    [0.9, 0.9],
    [-0.9, 0.9],
  ],
  diamond: [
    [0, -1.25],
    [1.25, 0],
    [0, 1.25],
    [-1.25, 0],
  ],
  plus: PLUS,
  cross: PLUS.map(([x, y]) => [(x - y) * Math.SQRT1_2, (x + y) * Math.SQRT1_2]),
};

const MOST_STAMPS = 600;
/** @type {Map<string, HTMLCanvasElement>} */
const stamps = new Map();

/**
 * @param {string} symbol
 * @param {string} color
 * @param {number} radius In device pixels.
 * @param {number} outline The width of a hollow marker's line, or 0 for a solid one.
 */
export function stamp(symbol, color, radius, outline) {
  const key = [symbol, color, radius.toFixed(1), outline].join();
  const known = stamps.get(key);
  if (known) return known;
  const half = Math.ceil(1.3 * radius + outline);
  const context = surface(2 * half, 2 * half);
  const reach = Math.max(0.5, radius - outline / 4);
  context.translate(half, half);
  if (symbol in CORNERS) for (const [x, y] of CORNERS[symbol]) context.lineTo(x * reach, y * reach);
  else context.arc(0, 0, reach, 0, 2 * Math.PI);
  context.closePath();
  context.fillStyle = context.strokeStyle = color;
  context.lineJoin = "round";
  context.lineWidth = outline;
  if (outline) context.stroke();
  else context.fill();
  if (stamps.size >= MOST_STAMPS) stamps.clear();
  stamps.set(key, context.canvas);
  return context.canvas;
}
