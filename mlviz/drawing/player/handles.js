// The things in a panel that can be dragged, and what dragging them does.

import { button, make } from "./dom.js";
import { paintText } from "./labels.js";
import { paintArrowHead, paintKnob, paintLine, setPen } from "./paths.js";
import { each, nearest, tensor } from "./tensors.js";

const REACH = 22;
const MOVE_TOOL = "Move";

/** @typedef {{move(pixel: Pair): void, end(): void}} Drag */

/** @param {Spec} handle */
export const draws = ({ kind, mode }) => kind === "Pen" && mode !== "click";

export class Handles {
  toolbar = make("span", { class: "mlviz-tools", role: "group", "aria-label": "Pointer tool" });
  #tool = "";
  /** Strokes stay on screen until the page has answered them. @type {{pen: Spec, points: Pair[], open: boolean}[]} */
  #strokes = [];
  /** Grips that have been dragged away from where the scene has them. @type {Map<string, Pair[]>} */
  #dragged = new Map();
  #gripping = false;

  /** @param {import("./panel.js").Panel} panel */
  constructor(panel) {
    this.panel = panel;
  }

  /** Handles that report to the page are left out where no page listens. @returns {Spec[]} */
  get #all() {
    const { spec, host } = this.panel;
    return spec.handles.filter(
      (/** @type {Spec} */ handle) => host.report || handle.kind === "Scrub",
    );
  }

  /** The handles that the chosen tool enables. */
  get active() {
    return this.#all.filter((handle) => (handle.tool ?? MOVE_TOOL) === this.#tool);
  }

  get hasChosenTool() {
    return this.toolbar.firstElementChild?.ariaPressed === "false";
  }

  update() {
    const named = this.#all.map((handle) => handle.tool ?? MOVE_TOOL);
    const tools = [
      ...new Set(this.panel.spec.zoom || !named.length ? [MOVE_TOOL, ...named] : named),
    ];
    if (!tools.includes(this.#tool)) this.#tool = tools[0];
    const shown = tools.length > 1 ? tools : [];
    const buttons = [...this.toolbar.children];
    if (shown.join() !== buttons.map((element) => element.textContent).join()) {
      this.toolbar.replaceChildren(...shown.map((tool) => button(tool, () => this.#choose(tool))));
    }
    this.#choose(this.#tool);
  }

  /** @param {string} tool */
  #choose(tool) {
    this.#tool = tool;
    for (const element of this.toolbar.children)
      element.ariaPressed = String(element.textContent === tool);
    this.panel.stage.dispatchEvent(new Event("toolchange"));
  }

  /**
   * What pressing at a place would start, without starting it.
   * @param {Pair} pixel
   * @param {number} reach
   * @returns {(() => Drag) | null}
   */
  offer(pixel, reach = REACH) {
    for (const handle of this.active) {
      const grip = handle.kind === "Grips" ? this.#gripAt(handle, pixel, reach) : -1;
      if (grip >= 0) return () => this.#dragGrip(handle, grip, pixel, reach === Infinity);
    }
    const pen = this.active.find(draws);
    if (pen) return () => this.#draw(pen);
    const scrubs = this.active.filter(({ kind }) => kind === "Scrub");
    if (!scrubs.length) return null;
    return () => {
      const knobs = Float32Array.from(scrubs.flatMap((scrub) => this.#knob(scrub)));
      return this.#scrub(scrubs[Math.max(0, nearest(knobs, pixel))]);
    };
  }

  /**
   * Whether a finger that lands here is at work whichever way it goes: with a pen, or on a knob.
   * @param {Pair} pixel
   */
  claims(pixel) {
    const knobs = Float32Array.from(this.active.flatMap((handle) => this.#freeKnobs(handle)));
    return this.active.some(draws) || nearest(knobs, pixel, REACH) >= 0;
  }

  /** The pixels of a handle's knobs, if they can move up and down. @param {Spec} handle */
  #freeKnobs(handle) {
    if (handle.kind === "Grips") return [...this.panel.view.project(tensor(this.#places(handle)))];
    const isFree = handle.kind === "Scrub" && handle.bold && !this.#track(handle).upright;
    return isFree ? this.#knob(handle) : [];
  }

  /** @param {Pair} pixel */
  click(pixel) {
    const pen = this.active.find(({ kind, mode }) => kind === "Pen" && mode === "click");
    if (!pen) return;
    const found = this.#pickable();
    const rows = this.panel.host.answeredRows(pen.name);
    const counts = (/** @type {number} */ i) => found?.shown(i) === true && rows?.has(i) !== false;
    const index = found ? nearest(found.pixels, pixel, rows ? Infinity : REACH, counts) : -1;
    const points = [this.panel.view.invert(pixel)];
    this.panel.host.report?.({ name: pen.name, points, picked: index < 0 ? [] : [index] });
  }

  #pickable() {
    const { spec, host, view } = this.panel;
    const source = spec.marks.find((/** @type {Spec} */ mark) => mark.pickable);
    if (!source) return null;
    /** @type {PointsMark} */
    const mark = host.clock.now(source);
    return {
      pixels: view.project(mark.xy),
      shown: (/** @type {number} */ i) => each(mark.classes, i) >= 0,
    };
  }

  /** @param {Spec} scrub */
  #track(scrub) {
    const { view, host } = this.panel;
    const track = host.clock.value(scrub.track);
    if (track.shape.length === 2) return { pixels: view.project(track), upright: false };
    const [, y] = view.invert(view.middle);
    return { pixels: view.project(tensor(Array.from(track.data, (x) => [x, y]))), upright: true };
  }

  /** Where on its track a scrub stands. @param {Spec} scrub @returns {Pair} */
  #knob(scrub) {
    const { pixels } = this.#track(scrub);
    const moving = { data: pixels, shape: [pixels.length / 2, 2] };
    const [x, y] = this.panel.host.clock.value({ moving, along: [scrub.axis] }).data;
    return [x, y];
  }

  /** @param {Spec} scrub @returns {Drag} */
  #scrub(scrub) {
    const { clock } = this.panel.host;
    const { pixels } = this.#track(scrub);
    clock.held = true;
    return {
      move(pixel) {
        const frame = nearest(pixels, pixel);
        if (frame >= 0) clock.seek(scrub.axis, frame);
      },
      end: () => clock.release(),
    };
  }

  /** @param {Spec} pen @returns {Drag} */
  #draw(pen) {
    const { panel } = this;
    const stroke = { pen, points: /** @type {Pair[]} */ ([]), open: true };
    this.#strokes.push(stroke);
    return {
      move(pixel) {
        stroke.points.push(panel.view.invert(pixel));
        panel.refresh();
      },
      end: () => {
        stroke.open = false;
        const picked = pen.mode === "lasso" ? this.#enclosed(stroke.points) : [];
        panel.host.report?.({ name: pen.name, points: stroke.points, picked });
      },
    };
  }

  /** @param {Pair[]} outline */
  #enclosed(outline) {
    const found = this.#pickable();
    if (!found) return [];
    const { pixels, shown } = found;
    const path = polyline(this.panel.view.project(tensor(outline)));
    const judge = /** @type {CanvasRenderingContext2D} */ (make("canvas").getContext("2d"));
    const indices = Array.from({ length: pixels.length / 2 }, (_, i) => i);
    return indices.filter(
      (i) => shown(i) && judge.isPointInPath(path, pixels[2 * i], pixels[2 * i + 1]),
    );
  }

  /** @param {Spec} grips @returns {Pair[]} */
  #places(grips) {
    const { data } = this.panel.host.clock.value(grips.xy);
    const given = Array.from({ length: data.length / 2 }, (_, i) => [data[2 * i], data[2 * i + 1]]);
    return this.#dragged.get(grips.name) ?? /** @type {Pair[]} */ (given);
  }

  /**
   * The grip under the pointer. One past the last stands for the line through them.
   * @param {Spec} grips
   * @param {Pair} pixel
   * @param {number} reach
   */
  #gripAt(grips, pixel, reach) {
    const pixels = this.panel.view.project(tensor(this.#places(grips)));
    const grip = nearest(pixels, pixel, reach);
    if (grip >= 0 || grips.shape === "points") return grip;
    const [a, b, c] = lineOf(grips.shape, [
      [pixels[0], pixels[1]],
      [pixels[2], pixels[3]],
    ]);
    return Math.abs(a * pixel[0] + b * pixel[1] + c) < (reach / 2) * Math.hypot(a, b) ? 2 : -1;
  }

  /**
   * @param {Spec} grips
   * @param {number} grip
   * @param {Pair} pressed
   * @param {boolean} fetch Whether the grip comes to the pointer rather than keeping its distance.
   * @returns {Drag}
   */
  #dragGrip(grips, grip, pressed, fetch) {
    const { panel } = this;
    const before = this.#places(grips);
    const [x0, y0] = fetch ? before[grip] : panel.view.invert(pressed);
    const together = grip === before.length || (grips.shape === "normal" && grip === 0);
    this.#gripping = true;
    return {
      move: (pixel) => {
        const [x1, y1] = panel.view.invert(pixel);
        /** @type {Pair[]} */
        const after = before.map(([x, y], i) =>
          together || i === grip ? [x + x1 - x0, y + y1 - y0] : [x, y],
        );
        this.#dragged.set(grips.name, after);
        panel.refresh();
      },
      end: () => {
        this.#gripping = false;
        panel.host.report?.({ name: grips.name, points: this.#places(grips), picked: [] });
      },
    };
  }

  /** @param {Brush} brush */
  paint(brush) {
    if (!this.panel.host.waiting) {
      this.#strokes = this.#strokes.filter(({ open }) => open);
      if (!this.#gripping) this.#dragged.clear();
    }
    const { context } = brush;
    const { left, top, width, height } = brush.view.box;
    for (const handle of this.#all) {
      context.save();
      if (handle.kind === "Scrub") this.#paintScrub(brush, handle);
      context.beginPath();
      context.rect(left, top, width, height);
      context.clip();
      if (handle.kind === "Grips") this.#paintGrips(brush, handle);
      for (const { pen, points } of this.#strokes) {
        if (pen.name === handle.name && points.length) this.#paintStroke(brush, pen, points);
      }
      context.restore();
    }
  }

  /** @param {Brush} brush @param {Spec} scrub */
  #paintScrub(brush, scrub) {
    const { context, theme, view } = brush;
    const { upright } = this.#track(scrub);
    const [x, y] = this.#knob(scrub);
    if (!(x >= view.box.left - 1 && x <= view.box.left + view.box.width + 1)) return;
    if (upright) {
      setPen(brush, scrub.color, scrub.bold ? 3.5 : 1.2);
      context.stroke(polyline([x, view.box.top, x, view.box.top + view.box.height]));
    }
    if (scrub.bold) paintKnob(brush, [x, y], 9, scrub.color);
    if (scrub.label) paintText(brush, scrub.label, [x, y - 1.4 * theme.size], scrub.color);
  }

  /** @param {Brush} brush @param {Spec} grips */
  #paintGrips(brush, grips) {
    const { context, theme, view } = brush;
    const { shape, color, label } = grips;
    const places = this.#places(grips);
    const pixels = view.project(tensor(places));
    if (shape !== "points") {
      paintLine(brush, {
        theta: tensor(lineOf(shape, places)),
        color,
        width: 2,
        opacity: 0.8,
        dashed: false,
        label: null,
      });
    }
    if (shape === "normal") {
      context.stroke(polyline(pixels));
      paintArrowHead(brush, [pixels[0], pixels[1]], [pixels[2], pixels[3]], 4);
    }
    context.globalAlpha = 1;
    places.forEach((_, i) =>
      paintKnob(brush, pixels.subarray(2 * i), shape === "normal" && i ? 6 : 8, color),
    );
    const [x, y] = pixels.subarray(-2);
    if (label) paintText(brush, label, [x, y - 1.3 * theme.size], color);
  }

  /** @param {Brush} brush @param {Spec} pen @param {Pair[]} points */
  #paintStroke(brush, pen, points) {
    const { context } = brush;
    const path = polyline(brush.view.project(tensor([points[0], ...points])));
    setPen(brush, pen.color, 2, pen.mode === "lasso");
    if (pen.mode === "lasso") path.closePath();
    else {
      context.lineWidth = Math.max(3, 2 * pen.radius * this.panel.view.scale);
      context.globalAlpha = pen.opacity;
    }
    context.stroke(path);
  }
}

/** @param {ArrayLike<number>} pixels */
function polyline(pixels) {
  const path = new Path2D();
  for (let i = 0; i < pixels.length; i += 2) path.lineTo(pixels[i], pixels[i + 1]);
  return path;
}

/**
 * (a, b, c) of the line that two grips describe.
 * @param {string} shape
 * @param {Pair[]} places
 */
function lineOf(shape, [[x0, y0], [x1, y1]]) {
  const [a, b] = shape === "normal" ? [x1 - x0, y1 - y0] : [y0 - y1, x1 - x0];
  return [a, b, -a * x0 - b * y0];
}
