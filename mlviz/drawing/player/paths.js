// Paints polylines, shapes, arrows and whole lines.

import { inside, paintText } from "./labels.js";
import { clamp, cycle, each, list } from "./tensors.js";
import palette from "./palette.js";

// Canvas drops a whole path if a vertex is astronomically far away.
const FAR = 3e4;

/**
 * @param {Brush} brush
 * @param {string} color
 * @param {number} width
 */
export function setPen({ context, theme }, color, width, dashed = false) {
  context.strokeStyle = context.fillStyle = theme.color(color);
  context.lineWidth = width * theme.unit;
  context.setLineDash(dashed ? [7 * theme.unit, (3 + width * 1.5) * theme.unit] : []);
}

/**
 * A dot with a rim that lifts it off whatever lies below.
 * @param {Brush} brush
 * @param {ArrayLike<number>} place
 * @param {number} radius
 * @param {string} color
 */
export function paintKnob(brush, place, radius, color) {
  const { context, theme } = brush;
  setPen(brush, palette.paper, 2);
  context.fillStyle = theme.color(color);
  context.beginPath();
  context.arc(place[0], place[1], radius * theme.unit, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}

/**
 * @param {Brush} brush
 * @param {PathsMark} mark
 */
export function paintPaths(brush, mark) {
  const { context, view, theme } = brush;
  const pixels = view.project(mark.xy);
  const vertices = mark.xy.shape.at(-2) ?? 0;
  for (let path = 0; 2 * path * vertices < pixels.length; path++) {
    const label = each(mark.classes, path);
    if (label < 0) continue;
    const [color, width] = [cycle(mark.color, label), each(mark.width, path)];
    const own = pixels.subarray(2 * path * vertices, 2 * (path + 1) * vertices);
    const upto = mark.upto === null ? vertices - 1 : clamp(each(mark.upto, path), 0, vertices - 1);
    const [before, end] = trace(context, own, upto);
    if (!end || !before) continue;

    setPen(brush, color, width, mark.dashed);
    const [opacity, fill] = [each(mark.opacity, path), each(mark.fill, path)];
    if (fill > 0) {
      context.closePath();
      context.globalAlpha = fill * opacity;
      context.fill();
    }
    context.globalAlpha = opacity;
    if (width > 0) context.stroke();
    if (mark.arrow) paintArrowHead(brush, before, end, width);
    else if (mark.upto !== null) paintKnob(brush, end, width + 3, color);
    if (mark.label && 2 * (path + 1) * vertices === pixels.length && inside(view.box, ...end)) {
      paintText(brush, mark.label, [end[0] + 9 * theme.unit, end[1] - theme.size], color, {
        align: "left",
      });
    }
  }
}

/**
 * Lays out a polyline as far as vertex `upto`, and gives its last two places.
 * @param {CanvasRenderingContext2D} context
 * @param {Float32Array} pixels
 * @param {number} upto
 * @returns {(Pair | null)[]}
 */
export function trace(context, pixels, upto) {
  /** @type {(Pair | null)[]} */
  let [before, end] = [null, null];
  let joined = false;
  context.beginPath();
  for (let i = 0; i <= Math.ceil(upto); i++) {
    let [x, y] = [pixels[2 * i], pixels[2 * i + 1]];
    if (i > upto) {
      x += (i - upto) * (pixels[2 * i - 2] - x);
      y += (i - upto) * (pixels[2 * i - 1] - y);
    }
    if (Number.isNaN(x + y)) {
      joined = false;
      continue;
    }
    const shrink = Math.min(1, FAR / Math.max(Math.abs(x), Math.abs(y)));
    /** @type {Pair} */
    const place = [x * shrink, y * shrink];
    if (joined) context.lineTo(...place);
    else context.moveTo(...place);
    [before, end, joined] = [end ?? place, place, true];
  }
  return [before, end];
}

/**
 * @param {Brush} brush
 * @param {Pair} from
 * @param {Pair} to
 * @param {number} width
 */
export function paintArrowHead({ context, theme }, [x0, y0], [x1, y1], width) {
  const length = Math.min((6 + 2.5 * width) * theme.unit, Math.hypot(x1 - x0, y1 - y0));
  const angle = Math.atan2(y1 - y0, x1 - x0);
  context.setLineDash([]);
  context.beginPath();
  context.moveTo(x1, y1);
  for (const turn of [-0.4, 0.4]) {
    context.lineTo(x1 - length * Math.cos(angle + turn), y1 - length * Math.sin(angle + turn));
  }
  context.closePath();
  context.fill();
  context.stroke();
}

/**
 * z = a·x + b·y + c in pixels: its value at the plot's centre, and its slope along the unit normal.
 * @param {Projection} view
 * @param {number[]} theta
 */
export function inPixels(view, [a, b, c]) {
  const flat = /** @type {import("./viewport.js").Viewport} */ (view);
  const [x, y] = flat.middle;
  /** @param {Pair} pixel */
  const z = (pixel) => {
    const [x1, x2] = flat.invert(pixel);
    return a * x1 + b * x2 + c;
  };
  const centre = z([x, y]);
  const [perX, perY] = [z([x + 1, y]) - centre, z([x, y + 1]) - centre];
  const slope = Math.hypot(perX, perY);
  const [normalX, normalY] = [perX / slope, perY / slope];
  /** The pixel at height `level`, `aside` pixels along the level line. @returns {Pair} */
  const at = (/** @type {number} */ level, aside = 0) => {
    const ahead = clamp((level - centre) / slope, -FAR * 100, FAR * 100);
    return [x + ahead * normalX - aside * normalY, y + ahead * normalY + aside * normalX];
  };
  return { centre, slope, at };
}

/**
 * @param {Brush} brush
 * @param {LineMark} mark
 */
export function paintLine(brush, mark) {
  const { context, view, theme } = brush;
  const { slope, at } = inPixels(view, list(mark.theta));
  if (!(slope > 0)) return;
  const reach = Math.hypot(view.box.width, view.box.height) / 2;
  setPen(brush, mark.color, mark.width, mark.dashed);
  context.globalAlpha = mark.opacity;
  context.beginPath();
  context.moveTo(...at(0, -reach));
  context.lineTo(...at(0, reach));
  context.stroke();
  if (!mark.label) return;
  const places = Array.from({ length: 101 }, (_, i) => at(0, reach * (i / 50 - 1)))
    .filter((place) => inside(view.box, ...place, -theme.size))
    .sort((one, other) => one[1] - other[1]);
  // A solid and a dashed line often coincide, so their labels take opposite ends.
  const place = mark.dashed ? places.at(-1) : places[0];
  context.globalAlpha = 1;
  if (place)
    paintText(brush, mark.label, [place[0] + theme.size, place[1]], mark.color, { align: "left" });
}
