// Plotly draws what stands still in a panel: the axes, the grid and the traces.

import { make } from "./dom.js";
import { bytes } from "./theme.js";
import palette from "./palette.js";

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

export class Backdrop {
  element = make("div", { class: "mlviz-backdrop", "aria-hidden": "true" });
  #drawn = "";
  #disposed = false;

  /**
   * @param {Spec} panel
   * @param {import("./viewport.js").Viewport} view
   * @param {Box} stage
   * @param {Theme} theme
   */
  async draw(panel, view, stage, theme) {
    this.element.hidden = !panel.axes && !panel.traces.length;
    if (this.element.hidden || view.box.width < 10 || view.box.height < 10) return;
    const { left, top, width, height } = view.box;
    const [xRange, yRange] = view.ranges;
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
      font: { family: theme.font, size: theme.size, color: theme.color(palette.muted) },
      xaxis: axis(xRange, panel.log_x, panel.x_ticks, width / (5 * theme.size), panel.axes, theme),
      yaxis: axis(yRange, panel.log_y, panel.y_ticks, height / (3 * theme.size), panel.axes, theme),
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
 * @param {Pair} range
 * @param {boolean} log
 * @param {[number, string][] | null} ticks
 * @param {number} room How many ticks fit.
 * @param {boolean} visible
 * @param {Theme} theme
 */
function axis(range, log, ticks, room, visible, theme) {
  const grid = theme.color(palette.grid);
  ticks ??= log ? logTicks(range, room) : null;
  return {
    visible,
    range,
    type: log ? "log" : "linear",
    nticks: Math.min(9, Math.max(3, Math.round(room) + 1)),
    ...(ticks && {
      tickmode: "array",
      tickvals: ticks.map(([value]) => value),
      ticktext: ticks.map(([, text]) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")),
    }),
    tickangle: 0,
    ticklabelstandoff: 3,
    ticks: "",
    exponentformat: "SI",
    gridcolor: grid,
    zeroline: false,
    showline: true,
    mirror: true,
    linecolor: grid,
  };
}

/**
 * Short labels for a logarithmic axis, where Plotly's own are wide and of uneven size.
 * @param {Pair} range In powers of ten.
 * @param {number} room
 * @returns {[number, string][] | null}
 */
function logTicks(range, room) {
  const [low, high] = range.toSorted((a, b) => a - b);
  if (high - low < 0.7) return null;
  const stride = Math.ceil((high - low) / Math.max(2, room));
  const digits = 3 * (high - low) <= room + 1 && low > -3 && high < 4 ? [1, 2, 5] : [1];
  /** @type {[number, string][]} */
  const ticks = [];
  for (let power = stride * Math.floor(low / stride); power <= high; power += stride) {
    const raised = [...String(power)].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻").join("");
    for (const digit of digits) {
      const value = Number(`${digit}e${power}`);
      ticks.push([value, Math.abs(power) > 3 ? `10${raised}` : String(value)]);
    }
  }
  return ticks;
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
