// Paints text.

import { clamp, cycle, each, list } from "./tensors.js";
import palette from "./palette.js";

/**
 * Text with a halo, kept inside the plot.
 * @param {Brush} brush
 * @param {string} text
 * @param {Pair} place
 * @param {string} color
 * @param {{align?: CanvasTextAlign, size?: number, weight?: number}} style
 */
export function paintText({ context, view, theme }, text, [x, y], color, style = {}) {
  const { align = "center", size = 1, weight = 650 } = style;
  const { left, top, width, height } = view.box;
  const tall = theme.size * size;
  context.font = `${weight} ${tall}px ${theme.font}`;
  context.textAlign = "left";
  context.textBaseline = "middle";
  const wide = context.measureText(text).width;
  const start = x - (align === "center" ? wide / 2 : align === "right" ? wide : 0);
  const atX = Math.max(left + 2, Math.min(start, left + width - wide - 2));
  const atY = clamp(y, top + tall * 0.6, top + height - tall * 0.6);
  context.setLineDash([]);
  context.lineWidth = 4 * theme.unit;
  context.strokeStyle = theme.color(palette.paper);
  context.strokeText(text, atX, atY);
  context.fillStyle = theme.color(color);
  context.fillText(text, atX, atY);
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
