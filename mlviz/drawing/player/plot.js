// What flat panels and 3-D spaces share: a header, a canvas and the marks on it.

import { make, surface, write } from "./dom.js";
import { paintField, paintImage, paintRamp } from "./fields.js";
import { paintLabels } from "./labels.js";
import { paintSurface } from "./orbit.js";
import { paintLine, paintPaths } from "./paths.js";
import { lightCell, paintPoints } from "./points.js";
import { stamp } from "./symbols.js";

/** @type {Record<string, (brush: Brush, mark: any) => void>} */
const PAINTERS = {
  Points: paintPoints,
  Paths: paintPaths,
  Line: paintLine,
  Ramp: paintRamp,
  Field: paintField,
  Image: paintImage,
  Surface: paintSurface,
  Labels: paintLabels,
};

/** @param {any} node @returns {boolean} */
const moves = (node) => Boolean(node?.moving) || node?.kind === "Product";

const COSTLY_NUMBERS = 500;

/** @param {Spec} mark */
function isCostlyAndStill(mark) {
  const size = (mark.xy ?? mark.values ?? mark.pixels ?? mark.heights)?.data?.length;
  return size > COSTLY_NUMBERS && !Object.values(mark).some(moves);
}

export class Plot {
  title = make("span", { class: "mlviz-title" });
  legend = make("span", { class: "mlviz-legend" });
  header = make("div", { class: "mlviz-header" }, this.title, this.legend);
  canvas = make("canvas", { role: "img" });
  stage = make("div", { class: "mlviz-stage" }, this.canvas);
  element = make("div", { class: "mlviz-plot" }, this.header, this.stage);
  /** @type {Spec} */
  spec = { kind: "" };
  /** Set when the canvas must be painted even though none of its marks moves. */
  stale = true;
  #moves = false;
  /** What the legend shows. */
  #keys = "";
  /** The table cell that was lit at the last paint. */
  #lit = -1;
  /** Whether only the clock has changed since the last paint. */
  #replaying = false;
  /** @type {Map<Spec, HTMLCanvasElement>} */
  #layers = new Map();

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  get kind() {
    return this.spec.kind;
  }

  /** @param {Spec} spec */
  update(spec) {
    this.spec = spec;
    this.#moves =
      spec.marks.some((/** @type {Spec} */ mark) => Object.values(mark).some(moves)) ||
      spec.handles?.some((/** @type {Spec} */ handle) => handle.kind === "Scrub");
    const keys = JSON.stringify([spec.legend, this.host.theme.dark]);
    if (keys !== this.#keys)
      this.legend.replaceChildren(
        ...spec.legend.map((/** @type {Spec} */ key) => this.#legendEntry(key)),
      );
    this.#keys = keys;
    write(this.title, this.host.clock.value(spec.title));
    const labels = (spec.labels ?? [spec.y_label, spec.x_label]).filter(Boolean).join(" against ");
    this.canvas.ariaLabel =
      [this.title.textContent, labels].filter(Boolean).join(": ") || "Picture";
  }

  /** Sizes the canvas to its stage. @returns {Box} */
  measure() {
    const { clientWidth: width, clientHeight: height } = this.stage;
    const ratio = Math.min(devicePixelRatio, 2);
    const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * ratio)));
    surface(across, down, this.canvas).setTransform(ratio, 0, 0, ratio, 0, 0);
    this.stale = true;
    return { left: 0, top: 0, width, height };
  }

  refresh() {
    this.stale = true;
    this.host.repaint();
  }

  /**
   * A brush on the wiped canvas, or null when the picture cannot have changed.
   * @param {Projection} view
   * @returns {Brush | null}
   */
  begin(view) {
    write(this.title, this.host.clock.value(this.spec.title));
    if (this.#lit !== this.host.lit)
      this.stale ||= this.spec.marks.some((/** @type {Spec} */ mark) => mark.cells);
    this.#lit = this.host.lit;
    if (!this.stale && !this.#moves) return null;
    if (this.stale) this.#layers.clear();
    this.#replaying = !this.stale;
    this.stale = false;
    const context = surface(this.canvas.width, this.canvas.height, this.canvas);
    // In the canvas's own pixels, of which a page that is zoomed out has fewer.
    context.save();
    context.resetTransform();
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    context.restore();
    context.lineJoin = context.lineCap = "round";
    return { context, view, theme: this.host.theme };
  }

  /** @param {Brush} brush */
  paintMarks(brush) {
    const { context, view } = brush;
    const clip = wholePixels(view.box);
    for (const mark of this.spec.marks) {
      context.save();
      context.beginPath();
      context.rect(...clip);
      context.clip();
      const paint = (/** @type {Brush} */ onto) => PAINTERS[mark.kind](onto, this.#now(mark));
      if (isCostlyAndStill(mark)) this.paintStill(brush, mark, paint);
      else paint(brush);
      context.restore();
      brush.blank = undefined;
    }
  }

  /** @param {Spec} mark */
  #now(mark) {
    const now = this.host.clock.now(mark);
    return mark.kind === "Points" ? lightCell(now, this.#lit) : now;
  }

  /**
   * Once the picture moves, this paints on a layer of its own, and from then on copies that.
   * @param {Brush} brush
   * @param {Spec} part
   * @param {(brush: Brush) => void} paint
   */
  paintStill(brush, part, paint) {
    if (!this.#replaying) return paint(brush);
    let layer = this.#layers.get(part);
    if (!layer) {
      const context = surface(this.canvas.width, this.canvas.height);
      context.setTransform(brush.context.getTransform());
      context.lineJoin = context.lineCap = "round";
      paint({ ...brush, context });
      this.#layers.set(part, (layer = context.canvas));
    }
    brush.context.save();
    brush.context.resetTransform();
    brush.context.drawImage(layer, 0, 0);
    brush.context.restore();
  }

  /**
   * Where an event happened on the canvas.
   * @param {MouseEvent} event
   * @returns {Pair}
   */
  locate({ clientX, clientY }) {
    const { left, top } = this.stage.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  dispose() {}

  /** @param {Spec} key */
  #legendEntry({ label, color, symbol, hollow }) {
    const context = surface(40, 28);
    const ink = this.host.theme.color(color);
    if (symbol === "line" || symbol === "dashes") {
      context.fillStyle = ink;
      for (const left of symbol === "line" ? [2, 12, 23] : [2, 23])
        context.fillRect(left, 11, 15, 6);
    } else {
      const image = stamp(
        symbol,
        ink,
        symbol === "ring" ? 12 : 9.5,
        hollow || symbol === "ring" ? 3 : 0,
      );
      context.drawImage(image, 24 - image.width / 2, 14 - image.width / 2);
    }
    context.canvas.ariaHidden = "true";
    return make("span", {}, context.canvas, label);
  }
}

/**
 * A clip on whole pixels is much cheaper than one that needs smoothing.
 * @param {Box} box
 * @returns {[number, number, number, number]}
 */
export const wholePixels = ({ left, top, width, height }) => [
  Math.round(left),
  Math.round(top),
  Math.round(width),
  Math.round(height),
];
