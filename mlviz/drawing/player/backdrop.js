// What stands still in a panel: the axes, the grid and the traces.

import { paintAxes } from "./axes.js";
import { paintContours } from "./contours.js";
import { paintCurve } from "./curves.js";
import { make, surface } from "./dom.js";
import { wholePixels } from "./plot.js";
import { PlotlyLayer } from "./plotly.js";

/** By a trace's `meta`, which plotly_traces.py sets. @type {Record<string, (brush: Brush, trace: Spec) => void>} */
const TRACE_PAINTERS = { curve: paintCurve, contours: paintContours };

let fontsLoaded = 0;
document.fonts.addEventListener("loadingdone", () => fontsLoaded++);

export class Backdrop {
  #canvas = make("canvas");
  #plotly = new PlotlyLayer();
  /** What the canvas shows, if it has no traces. */
  #bareAxes = "";
  element = make(
    "div",
    { class: "mlviz-backdrop", "aria-hidden": "true" },
    this.#canvas,
    this.#plotly.element,
  );

  /**
   * @param {Spec} panel
   * @param {import("./viewport.js").Viewport} view
   * @param {Box} stage
   * @param {Theme} theme
   */
  async draw(panel, view, stage, theme) {
    const hasRoom = view.box.width >= 10 && view.box.height >= 10;
    this.element.hidden = !hasRoom || (!panel.axes && !panel.traces.length);
    if (this.element.hidden) return;
    const needsPlotly = panel.traces.some(
      (/** @type {Spec} */ { meta }) => !(meta in TRACE_PAINTERS),
    );
    this.#plotly.element.hidden = !needsPlotly;

    this.#paint(panel, view, stage, theme, needsPlotly ? [] : panel.traces);
    if (needsPlotly) await this.#plotly.draw(panel, view, stage, theme);
  }

  /**
   * @param {Spec} panel
   * @param {import("./viewport.js").Viewport} view
   * @param {Box} stage
   * @param {Theme} theme
   * @param {Spec[]} traces
   */
  #paint(panel, view, stage, theme, traces) {
    const ratio = Math.min(devicePixelRatio, 2);
    const { axes, log_x, log_y, x_ticks, y_ticks } = panel;
    const look = [ratio, theme, fontsLoaded, view.box, view.ranges, stage];
    const wanted = JSON.stringify([look, axes, log_x, log_y, x_ticks, y_ticks]);
    // A new picture often stands on the same axes.
    if (wanted === this.#bareAxes && !traces.length) return;
    this.#bareAxes = traces.length ? "" : wanted;

    const [width, height] = [stage.width, stage.height].map((size) => Math.round(size * ratio));
    const context = surface(width, height, this.#canvas);
    context.clearRect(0, 0, width, height);
    context.save();
    context.scale(ratio, ratio);
    const brush = { context, view, theme };
    if (axes) paintAxes(brush, panel, stage);
    context.beginPath();
    context.rect(...wholePixels(view.box));
    context.clip();
    for (const trace of traces) TRACE_PAINTERS[trace.meta](brush, trace);
    context.restore();
  }

  dispose() {
    this.#plotly.dispose();
  }
}
