// Paints markers, or the images that they stand for once there is room.

import { inside } from "./labels.js";
import { maskOf, Raster, scaleSprite } from "./raster.js";
import { stamp } from "./symbols.js";
import { clamp, cycle, each } from "./tensors.js";
import { bytes } from "./theme.js";

const CROWD = 600;
const FEW = 250;
const DIMMED = 0.16;
const SPRITE_SIDE = 28;
const SPRITES_FROM_ZOOM = 3.5;

/** @type {WeakMap<CanvasRenderingContext2D, Raster>} */
const rasters = new WeakMap();

/**
 * @param {Brush} brush
 * @param {PointsMark} mark
 */
export function paintPoints({ context, view, theme }, mark) {
  const pixels = view.project(mark.xy);
  const ratio = context.getTransform().a;
  const zoom = "zoom" in view ? Number(view.zoom) : 1;
  const scale = theme.unit * ratio * (mark.sprites ? Math.min(zoom, SPRITES_FROM_ZOOM) ** 0.45 : 1);
  const shown = visible(mark, pixels, view.box);
  const sprites = zoom >= SPRITES_FROM_ZOOM || shown.length <= FEW ? mark.sprites : null;
  const side = Math.round(SPRITE_SIDE * ratio * clamp((zoom / 8) ** 0.4, 0.7, 1.6) * theme.unit);

  const raster = rasters.get(context) ?? new Raster();
  rasters.set(context, raster);
  const crowded = sprites || shown.length > CROWD;
  if (crowded) raster.clear(context.canvas.width, context.canvas.height);
  context.resetTransform();

  /** @type {Map<number, {image: HTMLCanvasElement, mask: Uint8ClampedArray, rgb: number}>} */
  const looks = new Map();
  /** The look of a point of class `label`; label -1 is the ring. */
  const look = (/** @type {number} */ label, /** @type {number} */ size, hollow = false) => {
    const key = ((label + 1) * 4096 + Math.round(size * 4)) * 2 + Number(hollow);
    let found = looks.get(key);
    if (!found) {
      const color = theme.color(label < 0 ? mark.ring_color : cycle(mark.colors, label));
      const symbol = label < 0 ? "circle" : cycle(mark.symbols, label);
      const image = stamp(symbol, color, size * scale, hollow ? 1.4 * theme.unit * ratio : 0);
      const [red, green, blue] = bytes(color);
      found = { image, mask: maskOf(image), rgb: red | (green << 8) | (blue << 16) };
      looks.set(key, found);
    }
    return found;
  };
  /** @type {(i: number, style: ReturnType<typeof look>, opacity: number) => void} */
  const put = (i, { image, mask, rgb }, opacity) => {
    const x = pixels[2 * i] * ratio;
    const y = pixels[2 * i + 1] * ratio;
    if (crowded) return raster.put(mask, image.width, x, y, rgb, opacity);
    context.globalAlpha = opacity;
    context.drawImage(image, Math.round(x - image.width / 2), Math.round(y - image.width / 2));
  };

  const pictured = sprites ? spreadOut(shown, pixels, side / ratio, view.box) : new Set();
  const sprite = new Uint8Array(side * side);
  for (const i of shown) {
    const style = look(each(mark.classes, i), each(mark.size, i), Boolean(mark.hollow?.data[i]));
    const dimming = mark.dimmed?.data[i] ? DIMMED : 1;
    if (!sprites) put(i, style, mark.opacity * dimming);
    else if (pictured.has(i)) {
      scaleSprite(sprites, i, sprite, side);
      raster.put(
        sprite,
        side,
        pixels[2 * i] * ratio,
        pixels[2 * i + 1] * ratio,
        style.rgb,
        dimming,
      );
    } else put(i, look(each(mark.classes, i), 0.7), 0.35 * dimming);
  }
  if (mark.ringed) {
    for (const i of shown) {
      const size = sprites ? (0.55 * side) / scale : each(mark.size, i) * 1.3 + 2;
      if (mark.ringed.data[i]) put(i, look(-1, size, true), 0.9);
    }
  }
  if (crowded) raster.show(context);
}

/**
 * The points in view, dimmed ones first so that the others lie on top.
 * @param {PointsMark} mark
 * @param {Float32Array} pixels
 * @param {Box} box
 */
function visible(mark, pixels, box) {
  /** @type {number[][]} */
  const [dim, bright] = [[], []];
  for (let i = 0; i < pixels.length / 2; i++) {
    if (each(mark.classes, i) < 0 || !inside(box, pixels[2 * i], pixels[2 * i + 1], 40)) continue;
    (mark.dimmed?.data[i] ? dim : bright).push(i);
  }
  return dim.concat(bright);
}

/**
 * Points whose images would not cover each other, the topmost winning.
 * @param {number[]} shown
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
