// Turns mouse, touch and keys in a panel into drags, clicks, zoom and pan.

import { inside } from "./labels.js";
import { setPen } from "./paths.js";
import { clamp } from "./tensors.js";
import { Finger, canScroll, holdPage } from "./touch.js";
import palette from "./palette.js";

const CLICK_SLACK = 5;
/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The pixels that an arrow key asks for, if it is one. The event then goes no further.
 * @param {KeyboardEvent} event
 * @returns {Pair | null}
 */
export function arrowStep(event) {
  const arrow = ARROWS[event.key];
  if (!arrow) return null;
  event.preventDefault();
  const size = event.shiftKey ? 40 : 10;
  return [arrow[0] * size, arrow[1] * size];
}

export class Pointer {
  /** @type {Map<number, Pair>} */
  #down = new Map();
  /** @type {import("./handles.js").Drag | null} */
  #drag = null;
  /** Where a press began, for as long as it may still be a click. @type {Pair | null} */
  #pressed = null;
  /** A touch that may yet turn out to be a swipe. @type {Finger | null} */
  #undecided = null;
  /** The keyboard's stand-in for the pointer. @type {Pair | null} */
  #cursor = null;

  /** @param {import("./panel.js").Panel} panel */
  constructor(panel) {
    this.panel = panel;
    const { canvas, stage } = panel;
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#lift(event);
    // The browser knows a tap from a touch that only stops the page from gliding.
    canvas.onclick = () => this.#tap();
    holdPage(canvas, () => this.#down.size > 0 && !this.#undecided);
    canvas.onpointerleave = (event) => event.pointerType === "touch" || panel.hover.hide();
    canvas.onkeydown = (event) => this.#key(event);
    canvas.onblur = () => {
      if (!this.#cursor) return;
      this.#end();
      this.#cursor = null;
      panel.refresh();
    };
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    stage.addEventListener("toolchange", () => this.update());
  }

  update() {
    const { canvas, handles, spec, view } = this.panel;
    const { active } = handles;
    canvas.style.touchAction =
      spec.zoom || view.zoom > 1 ? "pan-y" : active.length ? "pan-y pinch-zoom" : "auto";
    const usesKeys = spec.zoom || active.some(({ kind }) => kind !== "Scrub");
    if (usesKeys) canvas.tabIndex = 0;
    else canvas.removeAttribute("tabindex");
    canvas.ariaDescription = usesKeys
      ? "Arrow keys move a cursor. Enter presses and releases."
      : null;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { panel } = this;
    const pixel = panel.locate(event);
    if (!this.#down.size) this.#undecided = this.#pressed = null;
    if (event.button !== 0 || !inside(panel.view.box, ...pixel, 12)) return;
    panel.canvas.setPointerCapture(event.pointerId);
    this.#down.set(event.pointerId, pixel);
    this.#pressed = this.#down.size === 1 ? pixel : null;
    this.#cursor = null;
    if (!this.#pressed) {
      if (panel.spec.zoom) this.#undecided = null;
    } else if (canScroll(event) && !panel.handles.claims(pixel))
      this.#undecided = new Finger(event);
    else this.#start(pixel);
  }

  /** @param {Pair} pixel */
  #start(pixel) {
    this.#undecided = null;
    this.#drag = this.panel.handles.offer(pixel)?.() ?? null;
    this.#drag?.move(this.#within(pixel));
  }

  #tap() {
    if (!this.#undecided || !this.#pressed) return;
    this.#start(this.#pressed);
    this.#release();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { panel } = this;
    const pixel = panel.locate(event);
    const before = this.#down.get(event.pointerId);
    if (!before) return this.#hover(pixel);
    if (this.#undecided) {
      if (this.#down.size > 1 || !this.#undecided.drags(event)) return;
      this.#start(before);
    }
    this.#down.set(event.pointerId, pixel);
    if (this.#pressed && distance(pixel, this.#pressed) > CLICK_SLACK) this.#pressed = null;
    const other = [...this.#down].find(([id]) => id !== event.pointerId)?.[1];
    if (this.#drag) {
      if (event.isPrimary) this.#drag.move(this.#within(pixel));
    } else if (other && panel.spec.zoom) {
      panel.move(
        between(before, other),
        between(pixel, other),
        distance(pixel, other) / distance(before, other),
      );
    } else if (panel.view.zoom > 1) panel.move(before, pixel);
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    if (!this.#down.delete(event.pointerId) || this.#down.size) return;
    if (event.type === "pointercancel") this.#pressed = null;
    if (!this.#undecided) this.#release();
  }

  #release() {
    if (!this.#drag && this.#pressed) {
      this.panel.hover.show(this.#pressed);
      this.panel.handles.click(this.#pressed);
    }
    this.#end();
  }

  #end() {
    this.#drag?.end();
    this.#drag = null;
  }

  /** @param {Pair} pixel */
  #hover(pixel) {
    const { canvas, handles, hover, view } = this.panel;
    const pen = handles.active.some(({ kind }) => kind === "Pen");
    const grabs = handles.offer(pixel) || view.zoom > 1;
    canvas.style.cursor = !inside(view.box, ...pixel)
      ? ""
      : pen
        ? "crosshair"
        : grabs
          ? "grab"
          : "";
    hover.show(pixel);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const { panel } = this;
    const asked = event.ctrlKey || event.metaKey;
    if (!panel.spec.zoom && !(asked && panel.spec.aspect === "grow")) return;
    // Fully zoomed out, the wheel goes back to scrolling the page.
    if (!asked && panel.view.zoom === 1 && event.deltaY > 0) return;
    event.preventDefault();
    const pixel = panel.locate(event);
    const turn = event.deltaY * (event.deltaMode ? 30 : 1) * (asked ? 3 : 1);
    panel.move(pixel, pixel, Math.exp(-clamp(turn, -150, 150) / 400));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { panel } = this;
    const step = arrowStep(event);
    if (!step && event.key !== "Enter") return;
    const [x, y] = this.#cursor ?? panel.view.middle;
    /** @type {Pair} */
    const wanted = [x + (step?.[0] ?? 0), y + (step?.[1] ?? 0)];
    const cursor = (this.#cursor = this.#within(wanted));
    if (panel.view.zoom > 1) panel.move(wanted, cursor);
    if (!step && this.#drag) this.#end();
    else if (!step) {
      this.#drag = panel.handles.offer(cursor, Infinity)?.() ?? null;
      if (!this.#drag) panel.handles.click(cursor);
    }
    this.#drag?.move(cursor);
    panel.hover.show(cursor);
    panel.refresh();
  }

  /** @param {Pair} pixel @returns {Pair} */
  #within([x, y]) {
    const { left, top, width, height } = this.panel.view.box;
    return [clamp(x, left, left + width), clamp(y, top, top + height)];
  }

  /** @param {Brush} brush */
  paint(brush) {
    if (!this.#cursor) return;
    const [x, y] = this.#cursor;
    setPen(brush, palette.accent, 2.5);
    brush.context.stroke(new Path2D(`M${x - 12} ${y}h24M${x} ${y - 12}v24`));
  }
}

/** @param {Pair} a @param {Pair} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Pair} a @param {Pair} b @returns {Pair} */
const between = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
