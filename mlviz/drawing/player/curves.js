// Paints the traces of plotly_traces.curve as Plotly would, in a fraction of its time.

import { trace as layOut } from "./paths.js";

/** @param {Brush} brush @param {Spec} curve */
export function paintCurve({ context, view, theme }, { x, y, line, fill, fillcolor }) {
  /** @type {number[]} */
  const xy = [];
  for (let i = 0; i < x.data.length; i++) {
    if (i && line.shape === "hv") xy.push(x.data[i], y.data[i - 1]);
    if (i && line.shape === "vh") xy.push(x.data[i - 1], y.data[i]);
    xy.push(x.data[i], y.data[i]);
  }
  /** @param {number[]} data */
  const follow = (data) => {
    const vertices = data.length / 2;
    layOut(context, view.project({ data, shape: [vertices, 2] }), vertices - 1);
  };
  if (fill) {
    const known = xy.filter((_, i) => !Number.isNaN(xy[i] + xy[i ^ 1]));
    follow([known[0], 0, ...known, known[known.length - 2], 0]);
    context.fillStyle = theme.color(fillcolor);
    context.fill();
  }
  follow(xy);
  context.strokeStyle = theme.color(line.color);
  context.lineWidth = line.width;
  context.lineJoin = "round";
  context.setLineDash(line.dash === "dash" ? [3 * Math.max(line.width, 3)] : []);
  context.stroke();
}
