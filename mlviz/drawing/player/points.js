// Paints markers, or the images that they stand for once there is room.

import { inside } from "./labels.js";
import { Raster, spriteAlpha, stampAlpha } from "./raster.js";
import { stamp } from "./symbols.js";
import { clamp, cycle, each } from "./tensors.js";
import { bytes } from "./theme.js";

const FEW = 250;
const DIMMED = 0.16;
const SPRITE_SIDE = 28;
const SPRITES_FROM_ZOOM = 3.5;

/** @typedef {{image: HTMLCanvasElement, mask: import("./raster.js").Mask | null, rgb: number}} Look */

/** @type {WeakMap<CanvasRenderingContext2D, Raster>} */
const rasters = new WeakMap();

/**
 * @param {Brush} brush
 * @param {PointsMark} mark
 */
export function paintPoints({ context, view, theme, blank }, mark) {
  const pixels = view.project(mark.xy);
  const ratio = context.getTransform().a;
  const zoom = "zoom" in view ? Number(view.zoom) : 1;
  const scale = theme.unit * ratio * (mark.sprites ? Math.min(zoom, SPRITES_FROM_ZOOM) ** 0.45 : 1);
  const shown = visible(mark, pixels, view.box);
  const hasRoom = zoom >= SPRITES_FROM_ZOOM || shown.length <= FEW;
  const sprites = hasRoom && mark.sprites?.data ? mark.sprites : null;
  const side = Math.round(SPRITE_SIDE * ratio * clamp((zoom / 8) ** 0.4, 0.7, 1.6) * theme.unit);

  const raster = rasters.get(context) ?? new Raster();
  rasters.set(context, raster);
  const crowded = sprites || shown.length > FEW;
  if (crowded) raster.clear(context.canvas.width, context.canvas.height);
  context.resetTransform();

  /** @type {Map<number, Look>} */
  const looks = new Map();
  /** How a point of class `label` is drawn; label -1 is the ring. @type {(label: number, size: number, hollow?: number) => Look} */
  const look = (label, size, hollow = 0) => {
    const key = ((label + 1) * 4096 + ((size * 4) | 0)) * 2 + hollow;
    let found = looks.get(key);
    if (!found) {
      const color = theme.color(label < 0 ? mark.ring_color : cycle(mark.colors, label));
      const symbol = label < 0 ? "circle" : cycle(mark.symbols, label);
      const image = stamp(symbol, color, size * scale, hollow ? 1.4 * theme.unit * ratio : 0);
      const [red, green, blue] = bytes(color);
      const mask = crowded ? raster.mask(image.width, stampAlpha(image)) : null;
      found = { image, mask, rgb: red | (green << 8) | (blue << 16) };
      looks.set(key, found);
    }
    return found;
  };
  /** @type {(i: number, style: Look, opacity: number) => void} */
  const put = (i, { image, mask, rgb }, opacity) => {
    const x = pixels[2 * i] * ratio;
    const y = pixels[2 * i + 1] * ratio;
    if (mask) return raster.put(mask, x, y, rgb, opacity);
    context.globalAlpha = opacity;
    context.drawImage(image, Math.round(x - image.width / 2), Math.round(y - image.width / 2));
  };

  const { classes, size, hollow, dimmed, ringed, opacity } = mark;
  const pictured = sprites ? spreadOut(shown, pixels, side / ratio, view.box) : null;
  /** @type {import("./raster.js").Mask | undefined} */
  let sprite;
  for (let n = 0; n < shown.length; n++) {
    const i = shown[n];
    const label = each(classes, i);
    const dimming = dimmed?.data[i] ? DIMMED : 1;
    if (!sprites) put(i, look(label, each(size, i), hollow?.data[i] ? 1 : 0), opacity * dimming);
    else if (pictured?.has(i)) {
      sprite = raster.mask(side, spriteAlpha(sprites, i, side), sprite);
      put(i, { ...look(label, 0.7), mask: sprite }, dimming);
    } else put(i, look(label, 0.7), 0.35 * dimming);
  }
  for (const i of ringed ? shown.filter((index) => ringed.data[index]) : []) {
    put(i, look(-1, sprites ? (0.55 * side) / scale : each(size, i) * 1.3 + 2, 1), 0.9);
  }
  if (crowded)
    raster.show(
      context,
      blank?.map((length) => Math.round(length * ratio)),
    );
}

/**
 * The mark with only the points of one table cell left bright.
 * @param {PointsMark} mark
 * @param {number} cell
 * @returns {PointsMark}
 */
export function lightCell(mark, cell) {
  const { cells, ringed } = mark;
  if (!cells || cell < 0) return mark;
  /** @type {(holds: (own: number, i: number) => boolean) => Tensor} */
  const mask = (holds) => ({
    data: Uint8Array.from(cells.data, (own, i) => Number(holds(own, i))),
    shape: cells.shape,
  });
  return {
    ...mark,
    dimmed: mask((own) => own !== cell),
    ringed: ringed && mask((own, i) => own === cell && Boolean(ringed.data[i])),
  };
}

/**
 * The points in view, dimmed ones first so that the others lie on top.
 * @param {PointsMark} mark
 * @param {Float32Array} pixels
 * @param {Box} box
 */
function visible({ classes, dimmed }, pixels, box) {
  const order = new Uint32Array(pixels.length / 2);
  let count = 0;
  for (const dim of dimmed ? [true, false] : [false]) {
    for (let i = 0; i < order.length; i++) {
      if (Boolean(dimmed?.data[i]) !== dim || each(classes, i) < 0) continue;
      if (inside(box, pixels[2 * i], pixels[2 * i + 1], 40)) order[count++] = i;
    }
  }
  return order.subarray(0, count);
}

/**
 * Points whose images would not cover each other, the topmost winning.
 * @param {Uint32Array} shown
 * @param {Float32Array} pixels
 * @param {number} side
 * @param {Box} box
 */
function spreadOut(shown, pixels, side, { left, top, width, height }) {
  const cell = side / 4;
  const border = Math.ceil(40 / cell) + 3;
  const columns = Math.ceil(width / cell) + 2 * border;
  const taken = new Uint8Array(columns * (Math.ceil(height / cell) + 2 * border));
  const chosen = new Set();
  for (const i of shown.toReversed()) {
    const row = Math.floor((pixels[2 * i + 1] - top) / cell) + border;
    const at = row * columns + Math.floor((pixels[2 * i] - left) / cell) + border;
    if (taken[at]) continue;
    chosen.add(i);
    for (let dy = -2; dy <= 2; dy++) taken.fill(1, at + dy * columns - 2, at + dy * columns + 3);
  }
  return chosen;
}
