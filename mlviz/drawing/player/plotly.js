// Plotly draws a panel's traces when one is more than a plain curve or contour map.

import { make } from "./dom.js";
import { bytes } from "./theme.js";

const CONFIG = { staticPlot: true, typesetMath: false };

/** The host runs plotly.js when it likes, and the script says when it is ready. */
async function plotly() {
  if (!window.Plotly)
    await new Promise((resolve) => addEventListener("mlviz-plotly", resolve, { once: true }));
  return /** @type {NonNullable<Window["Plotly"]>} */ (window.Plotly);
}

/** For a host that holds plotly.js gzipped. @param {ReadableStream} gzipped */
export async function runPlotly(gzipped) {
  const headers = { "Content-Type": "text/javascript" };
  const code = new Response(gzipped.pipeThrough(new DecompressionStream("gzip")), { headers });
  document.head.append(make("script", { src: URL.createObjectURL(await code.blob()) }));
}

export class PlotlyLayer {
  element = make("div", { class: "mlviz-plotly", hidden: "", "aria-hidden": "true" });
  #drawn = "";
  #disposed = false;

  /**
   * @param {Spec} panel
   * @param {import("./viewport.js").Viewport} view
   * @param {Box} stage
   * @param {Theme} theme
   */
  async draw(panel, view, stage, theme) {
    const { left, top, width, height } = view.box;
    const [xaxis, yaxis] = [panel.log_x, panel.log_y].map((log, i) => ({
      visible: false,
      range: view.ranges[i],
      type: log ? "log" : "linear",
    }));
    const layout = {
      width: stage.width,
      height: stage.height,
      margin: {
        l: left,
        t: top,
        r: stage.width - left - width,
        b: stage.height - top - height,
        autoexpand: false,
      },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      showlegend: false,
      xaxis,
      yaxis,
    };
    const traces = forPlotly(panel.traces, theme);
    const wanted = JSON.stringify([layout, traces]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    const library = await plotly();
    if (wanted === this.#drawn && !this.#disposed)
      await library.react(this.element, traces, layout, CONFIG);
  }

  dispose() {
    this.#disposed = true;
    window.Plotly?.purge(this.element);
  }
}

/**
 * Tensors become lists, and colours take the theme.
 * @param {any} node
 * @param {Theme} theme
 * @returns {any}
 */
function forPlotly(node, theme) {
  if (typeof node === "string" && /^#([0-9a-f]{2}){3,4}$/.test(node)) {
    const [red, green, blue, alpha] = bytes(theme.color(node));
    return `rgba(${red},${green},${blue},${(alpha / 255).toFixed(3)})`;
  }
  if (node === null || typeof node !== "object") return node;
  if (Array.isArray(node)) return node.map((item) => forPlotly(item, theme));
  if (!node.data) {
    return Object.fromEntries(
      Object.entries(node).map(([key, item]) => [key, forPlotly(item, theme)]),
    );
  }
  const [values, [rows, columns]] = [Array.from(node.data), node.shape];
  if (columns === undefined) return values;
  return Array.from({ length: rows }, (_, row) => values.slice(row * columns, (row + 1) * columns));
}
