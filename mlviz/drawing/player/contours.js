// Paints the traces of plotly_traces.contours as Plotly would, in a fraction of its time.

import { paintField } from "./fields.js";
import { levelLines } from "./levels.js";
import { tensor } from "./tensors.js";

/** @param {Brush} brush @param {Spec} map */
export function paintContours(brush, { x, y, z, zmin, zmax, contours, colorscale, line }) {
  const { context, view, theme } = brush;
  const [rows, columns] = z.shape;
  const ends = [x.data[0], y.data[0], x.data[columns - 1], y.data[rows - 1]];
  const [left, bottom, right, top] = view.project({ data: ends, shape: [2, 2] });
  context.save();
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
  paintField(brush, {
    values: z,
    colors: colorscale.map((/** @type {[number, string]} */ [, color]) => color),
    domain: tensor([zmin, zmax]),
    extent: tensor([...cellEnds(x), ...cellEnds(y)]),
    opacity: 1,
    smooth: true,
    level: null,
    level_color: line.color,
  });
  const [across, up] = [(right - left) / (columns - 1), (top - bottom) / (rows - 1)];
  context.strokeStyle = theme.color(line.color);
  context.lineWidth = line.width;
  const count = Math.floor((contours.end - contours.start) / contours.size) + 1;
  for (let band = 0; band < count; band++) {
    context.beginPath();
    for (const places of levelLines(z, contours.start + band * contours.size))
      curveThrough(
        context,
        places.map((place, i) => (i % 2 ? bottom + place * up : left + place * across)),
      );
    context.stroke();
  }
  context.restore();
}

/** A value stands in the middle of its cell. @param {Tensor} centres */
function cellEnds({ data }) {
  const [first, last] = [data[0], data[data.length - 1]];
  const half = (last - first) / (data.length - 1) / 2;
  return [first - half, last + half];
}

/**
 * At each point the curve runs parallel to the line between that point's neighbours.
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} xy
 */
function curveThrough(context, xy) {
  const last = xy.length - 2;
  const isLoop = xy[0] === xy[last] && xy[1] === xy[last + 1];
  const heading = (/** @type {number} */ i) => {
    const before = i ? i - 2 : isLoop ? last - 2 : 0;
    const after = i < last ? i + 2 : isLoop ? 2 : last;
    return Math.atan2(xy[after + 1] - xy[before + 1], xy[after] - xy[before]);
  };
  context.moveTo(xy[0], xy[1]);
  for (let i = 0; i < last; i += 2) {
    const [leaving, arriving] = [heading(i), heading(i + 2)];
    const reach = Math.hypot(xy[i + 2] - xy[i], xy[i + 3] - xy[i + 1]) / 3;
    context.bezierCurveTo(
      xy[i] + reach * Math.cos(leaving),
      xy[i + 1] + reach * Math.sin(leaving),
      xy[i + 2] - reach * Math.cos(arriving),
      xy[i + 3] - reach * Math.sin(arriving),
      xy[i + 2],
      xy[i + 3],
    );
  }
}
