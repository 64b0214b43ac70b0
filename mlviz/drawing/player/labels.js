// Paints text.

import { clamp, cycle, each, list } from "./tensors.js";
import palette from "./palette.js";

/** How many lines a label may step up or down, out of another's way, and still be read as its mark's. */
const MOST_STEP = 1.6;
/** Where the labels of the picture that a brush is painting stand. @type {WeakMap<Brush, Box[]>} */
const placed = new WeakMap();

/**
 * Text with a halo, kept inside the plot and clear of earlier text.
 * Text that is `optional`, such as a tick's number, is left out where it has no room.
 * @param {Brush} brush
 * @param {string} text
 * @param {Pair} place
 * @param {string} color
 * @param {{align?: CanvasTextAlign, size?: number, weight?: number, optional?: boolean}} style
 */
export function paintText(brush, text, [x, y], color, style = {}) {
  const { context, view, theme } = brush;
  const { align = "center", size = 1, weight = 650, optional = false } = style;
  const { left, top, width, height } = view.box;
  const tall = theme.size * size;
  context.font = `${weight} ${tall}px ${theme.font}`;
  context.textAlign = "left";
  context.textBaseline = "middle";
  const wide = context.measureText(text).width;
  const start = x - (align === "center" ? wide / 2 : align === "right" ? wide : 0);
  const atX = Math.max(left + 2, Math.min(start, left + width - wide - 2));
  const wanted = clamp(y, top + tall * 0.6, top + height - tall * 0.6);
  const others = placed.get(brush) ?? [];
  const box = { left: atX, top: wanted - tall / 2, width: wide, height: tall };
  const step = stepAside(box, others, view.box);
  if (optional && step !== 0) return;
  const atY = wanted + (step ?? 0);
  if (context.globalAlpha > 0.25) placed.set(brush, [...others, { ...box, top: atY - tall / 2 }]);
  context.setLineDash([]);
  context.lineWidth = 4 * theme.unit;
  context.strokeStyle = theme.color(palette.paper);
  context.strokeText(text, atX, atY);
  context.fillStyle = theme.color(color);
  context.fillText(text, atX, atY);
}

/**
 * The shortest move up or down that frees a box from the others, if there is one.
 * @param {Box} box
 * @param {Box[]} others
 * @param {Box} plot
 */
function stepAside({ left, top, width, height }, others, plot) {
  const near = others.filter(
    (other) => other.left < left + width && left < other.left + other.width,
  );
  /** @param {number} step */
  const isFree = (step) =>
    near.every(
      (other) => top + step + height < other.top + 1 || top + step > other.top + other.height - 1,
    );
  if (isFree(0)) return 0;
  return near
    .flatMap((other) => [other.top - height - top, other.top + other.height - top])
    .filter((step) => top + step >= plot.top && top + step + height <= plot.top + plot.height)
    .sort((a, b) => Math.abs(a) - Math.abs(b))
    .find((step) => Math.abs(step) <= MOST_STEP * height && isFree(step));
}

/**
 * @param {Box} box
 * @param {number} x
 * @param {number} y
 */
export const inside = ({ left, top, width, height }, x, y, slack = 1) =>
  x >= left - slack && x <= left + width + slack && y >= top - slack && y <= top + height + slack;

/**
 * @param {Brush} brush
 * @param {LabelsMark} mark
 */
export function paintLabels(brush, mark) {
  const pixels = brush.view.project(mark.xy);
  const [right, up] = list(mark.shift).map((shift) => shift * brush.theme.unit);
  for (let i = 0; i < pixels.length / 2; i++) {
    const [x, y] = [pixels[2 * i], pixels[2 * i + 1]];
    if (!mark.texts[i] || !inside(brush.view.box, x, y)) continue;
    brush.context.globalAlpha = each(mark.opacity, i);
    paintText(brush, mark.texts[i], [x + right, y - up], cycle(mark.color, i), mark);
  }
}
