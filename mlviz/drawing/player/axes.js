// Paints a panel's grid, frame and the numbers along its axes.

import { tensor } from "./tensors.js";
import { ticksFor } from "./ticks.js";
import palette from "./palette.js";

const GAP = 5;

/** @param {Brush} brush @param {Spec} panel @param {Box} stage */
export function paintAxes({ context, view, theme }, panel, stage) {
  const { left, top, width, height } = view.box;
  const [right, bottom] = [left + width, top + height];
  const flat = /** @type {import("./viewport.js").Viewport} */ (view);
  const [across, up] = [
    panel.x_ticks ?? ticksFor(flat.ranges[0], panel.log_x, width / (5 * theme.size)),
    panel.y_ticks ?? ticksFor(flat.ranges[1], panel.log_y, height / (3 * theme.size)),
  ];
  const xs = inView(across, flat, 0, [left, right]);
  const ys = inView(up, flat, 1, [top, bottom]);

  context.fillStyle = theme.color(palette.grid);
  const [x0, y0, x1, y1] = [left, top, right, bottom].map(Math.round);
  for (const x of [x0 - 1, x1, ...between(xs, left, right)])
    context.fillRect(x, y0 - 1, 1, y1 - y0 + 2);
  for (const y of [y0 - 1, y1, ...between(ys, top, bottom)]) context.fillRect(x0, y, x1 - x0, 1);

  context.fillStyle = theme.color(palette.muted);
  context.font = `${theme.size}px ${theme.font}`;
  context.textAlign = "center";
  for (const [x, text] of xs) {
    const half = context.measureText(text).width / 2;
    if (x >= half && x + half <= stage.width) context.fillText(text, x, bottom + theme.size + GAP);
  }
  context.textAlign = "right";
  for (const [y, text] of ys) context.fillText(text, left - GAP, y + 0.35 * theme.size);
}

/**
 * The ticks that lie between two pixels, each with its pixel in place of its value.
 * @param {import("./ticks.js").Ticks} ticks
 * @param {Projection} view
 * @param {number} axis
 * @param {Pair} ends
 * @returns {import("./ticks.js").Ticks}
 */
function inView(ticks, view, axis, [from, to]) {
  const pixels = view.project(tensor(ticks.map(([value]) => [value, value])));
  return ticks.flatMap(([, text], i) => {
    const pixel = pixels[2 * i + axis];
    return pixel > from - 0.5 && pixel < to + 0.5 ? [[pixel, text]] : [];
  });
}

/** A grid line beside the frame would only thicken it. @param {import("./ticks.js").Ticks} ticks @param {number} from @param {number} to */
const between = (ticks, from, to) =>
  ticks.map(([pixel]) => Math.floor(pixel)).filter((pixel) => pixel > from + 1 && pixel < to - 2);
