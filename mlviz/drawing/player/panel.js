// A flat plot: its backdrop, the marks over it, and the handles over those.

import { needsPlotly, paintBackdrop } from "./backdrop.js";
import { button, make } from "./dom.js";
import { Handles, draws } from "./handles.js";
import { Hover } from "./hover.js";
import { Plot, wholePixels } from "./plot.js";
import { PlotlyLayer } from "./plotly.js";
import { Pointer } from "./pointer.js";
import { Viewport } from "./viewport.js";
import palette from "./palette.js";

const FEW_ROWS = 13;
const ZOOM_STEP = 1.8;

export class Panel extends Plot {
  view = new Viewport();
  handles = new Handles(this);
  hover = new Hover(this);
  #pointer = new Pointer(this);
  #plotly = new PlotlyLayer();
  #zoomButtons = make("div", { class: "mlviz-zoom" });
  /** @type {Box} */
  #stage = this.view.box;
  #zoomed = false;

  /** @param {Host} host */
  constructor(host) {
    super(host);
    this.stage.prepend(this.#plotly.element);
    this.stage.append(this.hover.element, this.#zoomButtons);
    this.header.append(this.handles.toolbar);
    /** @type {[string, string, number][]} */
    const zooms = [
      ["+", "Zoom in", ZOOM_STEP],
      ["−", "Zoom out", 1 / ZOOM_STEP],
      ["All", "Show all", 0],
    ];
    for (const [text, label, factor] of zooms) {
      const element = button(text, () => this.move(this.view.middle, this.view.middle, factor));
      element.ariaLabel = element.title = label;
      this.#zoomButtons.append(element);
    }
  }

  /** @param {Spec} spec */
  update(spec) {
    if (!spec.zoom || !this.spec.zoom) this.view.move([0, 0], [0, 0], 0);
    super.update(spec);
    this.handles.update();
    this.#pointer.update();
    this.hover.hide();
    this.element.classList.toggle("mlviz-bare", !spec.axes);
    this.element.classList.toggle("mlviz-boxed", spec.aspect === "box");
    this.element.classList.toggle("mlviz-drawable", spec.handles.some(draws));
    const rows = spec.y_ticks?.length ?? 0;
    this.element.classList.toggle("mlviz-listed", spec.aspect === "free" && rows > FEW_ROWS);
    this.element.style.setProperty("--rows", String(rows));
    const shape = Math.abs((spec.x[1] - spec.x[0]) / (spec.y[1] - spec.y[0]));
    this.element.style.setProperty(
      "--shape",
      String(spec.aspect === "box" ? Math.max(shape, 0.6) : 1),
    );
  }

  /**
   * @param {Pair} from
   * @param {Pair} to
   * @param {number} factor
   */
  move(from, to, factor = 1) {
    this.view.move(from, to, factor);
    this.#zoomed = true;
    this.hover.hide();
    this.#pointer.update();
    this.refresh();
  }

  layout() {
    const { spec, host } = this;
    const { size } = host.theme;
    const room = { ...(this.#stage = this.measure()) };
    if (spec.axes) {
      // In digits' widths. A per cent sign is wider than a digit.
      const widest = spec.y_ticks?.reduce(
        (/** @type {number} */ most, /** @type {[number, string]} */ [, text]) =>
          Math.max(most, text.length + (text.includes("%") ? 0.7 : 0)),
        0,
      );
      const ticks =
        widest === undefined ? 2.7 : Math.min(0.52 * widest + 0.7, (0.45 * room.width) / size);
      room.left = Math.round(size * (ticks + (spec.y_label ? 1.3 : 0)));
      room.top = Math.round(size / 2);
      room.width -= room.left + Math.round(size * 0.8);
      room.height -= room.top + Math.round(size * (spec.x_label ? 3.05 : 1.85));
    }
    this.view.fit(spec, {
      ...room,
      width: Math.max(1, room.width),
      height: Math.max(1, room.height),
    });
    return this.#applyView();
  }

  get isInUse() {
    return this.view.zoom > 1 || this.handles.hasChosenTool;
  }

  paint(onlyText = false) {
    if (onlyText) return;
    if (this.#zoomed) this.#applyView();
    const brush = this.begin(this.view);
    if (!brush) return;
    const { spec } = this;
    if (this.#hasRoom && (spec.axes || spec.traces.length))
      this.paintStill(brush, spec, (onto) => paintBackdrop(onto, spec, this.#stage));
    else brush.blank = wholePixels(this.view.box);
    this.paintMarks(brush);
    this.#paintAxisNames(brush);
    this.handles.paint(brush);
    this.#pointer.paint(brush);
  }

  dispose() {
    this.#plotly.dispose();
  }

  #applyView() {
    this.#zoomed = false;
    // Tells tests where a data point is on screen.
    this.canvas.dataset.view = JSON.stringify({ ...this.view.box, ranges: this.view.ranges });
    this.#zoomButtons.hidden = !this.spec.zoom && this.view.zoom === 1;
    this.#plotly.element.hidden = !this.#hasRoom || !needsPlotly(this.spec);
    if (!this.#plotly.element.hidden)
      return this.#plotly.draw(this.spec, this.view, this.#stage, this.host.theme);
  }

  get #hasRoom() {
    return this.view.box.width >= 10 && this.view.box.height >= 10;
  }

  /** @param {Brush} brush */
  #paintAxisNames({ context, theme }) {
    if (!this.spec.axes) return;
    const { left, top, width, height } = this.view.box;
    const [x, y] = this.view.middle;
    const slack =
      (this.#stage.width - theme.size * 0.8 - left - width) * Number(this.spec.aspect === "box");
    context.save();
    context.font = `${theme.size}px ${theme.font}`;
    context.fillStyle = theme.color(palette.ink);
    context.textAlign = "center";
    context.textBaseline = "top";
    context.fillText(
      this.spec.x_label,
      x,
      top + height + 1.7 * theme.size,
      width + 1.6 * theme.size,
    );
    context.rotate(-Math.PI / 2);
    context.fillText(this.spec.y_label, -y, slack + 2, height + theme.size);
    context.restore();
  }
}
