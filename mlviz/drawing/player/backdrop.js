// What stands still in a panel: the axes, the grid and the traces.

import { paintAxes } from "./axes.js";
import { paintContours } from "./contours.js";
import { paintCurve } from "./curves.js";
import { wholePixels } from "./plot.js";

/** By a trace's `meta`, which plotly_traces.py sets. @type {Record<string, (brush: Brush, trace: Spec) => void>} */
const TRACE_PAINTERS = { curve: paintCurve, contours: paintContours };

/** @param {Spec} panel */
export const needsPlotly = (panel) =>
  panel.traces.some((/** @type {Spec} */ { meta }) => !(meta in TRACE_PAINTERS));

/** @param {Brush} brush @param {Spec} panel @param {Box} stage */
export function paintBackdrop(brush, panel, stage) {
  const { context, view } = brush;
  context.save();
  context.lineCap = "butt";
  if (panel.axes) paintAxes(brush, panel, stage);
  context.beginPath();
  context.rect(...wholePixels(view.box));
  context.clip();
  for (const trace of needsPlotly(panel) ? [] : panel.traces)
    TRACE_PAINTERS[trace.meta](brush, trace);
  context.restore();
}
