// Plays any scene from mlviz.figures. It knows nothing of any lesson.

import { Clock } from "./clock.js";
import { asColumn } from "./cut.js";
import { make } from "./dom.js";
import { readers } from "./goal.js";
import { Group } from "./layout.js";
import { savePicture } from "./snapshot.js";
import { readTheme } from "./theme.js";
import { Transport } from "./transport.js";
import { Understudies } from "./understudies.js";
import palette from "./palette.js";

const BOTTOM_MARGIN = 10;

/** @type {WeakMap<Element, Player>} */
const players = new WeakMap();

/** @implements {Host} */
export class Player {
  clock = new Clock(
    (inFrame) => (inFrame ? this.#advance() : this.repaint()),
    () => this.settled(),
  );
  /** @type {Host["report"]} */
  report = null;
  /** @type {Host["answeredRows"]} */
  answeredRows = () => null;
  /** Called on pause and on release. */
  settled = () => {};
  waiting = false;
  lit = -1;

  #views = new Group(this);
  #understudies = new Understudies(this);
  #transport = new Transport(this.clock, () =>
    savePicture(this.#views.element, this.theme.color(palette.paper)),
  );
  root = make(
    "div",
    { class: "mlviz-player", role: "group" },
    this.#views.element,
    this.#transport.element,
  );
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Cut} */
  #cut = { show: [], hide: [] };
  /** @type {ReturnType<typeof readers>} */
  #readers = new Map();
  #request = 0;
  /** The whole step that playing has last painted. */
  #step = NaN;
  #measured = "";
  #layouts = 0;
  #listening = new AbortController();
  #resizes = new ResizeObserver(() => this.adapt());

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(this.root);
    players.set(this.root, this);
    this.theme = readTheme(this.root);
    const { signal } = this.#listening;
    addEventListener("keydown", (event) => this.#key(event), { signal });
    addEventListener("resize", () => this.adapt(), { signal });
    document.fonts.addEventListener("loadingdone", () => this.refresh(), { signal });
    this.#resizes.observe(this.#views.element);
    this.#resizes.observe(parent.closest(".block-container") ?? parent);
  }

  /**
   * @param {Scene} scene
   * @param {number[] | null} frames Null keeps the present position, and keeps playing.
   * @param {Cut} cut
   */
  show(scene, frames, cut = this.#cut) {
    const { clock } = this;
    const isRecut = JSON.stringify(cut) !== JSON.stringify(this.#cut);
    this.#cut = cut;
    this.root.dataset.cut = JSON.stringify(cut);
    if (frames) clock.stop();
    clock.axes = scene.axes;
    clock.frames = (frames ?? clock.frames).map((frame, axis) => Math.min(frame, clock.last(axis)));
    if (scene !== this.#scene || isRecut) {
      this.#scene = scene;
      this.#readers = readers(scene, clock);
      this.root.ariaLabel = scene.description;
      this.#rebuild();
    } else this.adapt();
    this.repaint();
  }

  /**
   * Prepares for a `show` with the same arguments. It would jolt a picture that is moving.
   * @param {Scene} scene @param {number[]} frames @param {Cut} cut
   */
  rehearse(scene, frames, cut = this.#cut) {
    const isShown = scene === this.#scene && JSON.stringify(cut) === JSON.stringify(this.#cut);
    const isBusy = this.clock.playing >= 0 || this.clock.held || this.#isInUse;
    if (!isShown && !isBusy) this.#understudies.rehearse(scene, frames, cut);
  }

  /** @param {Element} root */
  static of(root) {
    return players.get(root) ?? null;
  }

  /** @param {Cut} cut */
  setCut(cut) {
    if (this.#scene && JSON.stringify(cut) !== JSON.stringify(this.#cut))
      this.show(this.#scene, null, cut);
  }

  /** A number or an axis's position as text, whether or not it is on show. @param {string} name */
  readout(name) {
    return this.#readers.get(name)?.()?.toString();
  }

  /**
   * Settles only when every axis has moved, or a goal could be met on the way.
   * @param {Record<string, number>} position By the axes' keys.
   */
  moveTo(position) {
    this.clock.axes.forEach(({ key, values }, axis) => {
      const gaps = values.map((value) => Math.abs(value - position[key]));
      if (key in position) this.clock.seek(axis, gaps.indexOf(Math.min(...gaps)));
    });
    if (this.clock.axes.some(({ key }) => key in position)) this.clock.settled();
  }

  /** @param {string} key */
  play(key) {
    const axis = this.#axis(key);
    if (axis >= 0) this.clock.play(axis);
  }

  /** @param {string} key */
  isAtEnd(key) {
    const axis = this.#axis(key);
    return axis < 0 || this.clock.frames[axis] >= this.clock.last(axis);
  }

  /** @param {string} key */
  #axis(key) {
    return this.clock.axes.findIndex((axis) => axis.key === key);
  }

  /** Follows a change of size or theme. */
  adapt() {
    if (!this.#scene || !this.root.isConnected) return;
    const { dark, size } = readTheme(this.root);
    if (dark !== this.theme.dark || size !== this.theme.size) this.#rebuild();
    else if (this.#fit() !== this.#measured) this.#layout();
  }

  repaint() {
    this.#request ||= requestAnimationFrame(() => this.#paint());
  }

  /** Draws all anew, since something that the picture is made from has arrived. */
  refresh() {
    this.#understudies.clear();
    if (this.#scene) this.#layout();
  }

  /** Wipes strokes and dragged grips once the page has answered them. @param {boolean} waiting */
  setWaiting(waiting) {
    const answered = this.waiting && !waiting;
    this.waiting = waiting;
    if (answered && this.#scene) this.#layout();
  }

  dispose() {
    this.clock.stop();
    cancelAnimationFrame(this.#request);
    this.#listening.abort();
    this.#resizes.disconnect();
    this.#understudies.clear();
    this.#views.dispose();
    this.root.remove();
  }

  /** Views that are in use must live on, and no understudy can take their place. */
  get #isInUse() {
    const { element, isInUse } = this.#views;
    return isInUse || this.waiting || element.matches(":focus-within, :active");
  }

  #rebuild() {
    this.lit = -1;
    const { dark, size } = this.theme;
    this.theme = readTheme(this.root);
    if (dark !== this.theme.dark || size !== this.theme.size) this.#understudies.clear();
    const scene = /** @type {Scene} */ (this.#scene);
    const ready = this.#isInUse ? undefined : this.#understudies.take(scene, this.#cut);
    if (ready) this.#replaceViews(ready.views);
    else this.#views.update(asColumn(scene, this.#cut));
    this.#transport.update(this.#cut.hide);
    this.#transport.paint();
    this.#layout(ready);
  }

  /** @param {Group} views */
  #replaceViews(views) {
    this.#resizes.unobserve(this.#views.element);
    this.#views.element.replaceWith(views.element);
    this.#views.dispose();
    this.#views = views;
    this.#resizes.observe(views.element);
  }

  /** Fills the window below the top edge, and gives the size that results. */
  #fit() {
    let top = this.root.getBoundingClientRect().top;
    for (let node = this.root.parentElement; node; node = node.parentElement) top += node.scrollTop;
    this.root.style.setProperty("--height", `${Math.floor(innerHeight - top - BOTTOM_MARGIN)}px`);
    return this.#views.size;
  }

  /** @param {import("./understudies.js").Understudy} [ready] Whose views have just been put in. */
  async #layout(ready) {
    const turn = ++this.#layouts;
    this.root.ariaBusy = "true";
    this.#measured = this.#fit();
    const fits = ready?.size === this.#measured;
    const backdrops = fits ? ready.backdrops : this.#views.layout();
    // A new scene asks for several layouts and paints in a row. Only the last need be painted.
    await Promise.resolve();
    if (turn !== this.#layouts) return;
    const isPainted = fits && ready.frames === String(this.clock.frames);
    // Running text has lost its scroll position while it was off the page.
    if (isPainted) this.#views.paint(true);
    this.#paint(isPainted);
    await backdrops;
    if (turn === this.#layouts) this.root.ariaBusy = "false";
  }

  /** On an axis that moves in whole steps, the picture stands still between them. */
  #advance() {
    const { axes, frames, playing } = this.clock;
    const step = axes[playing].smooth ? NaN : Math.round(frames[playing]);
    this.#paint(step === this.#step && !this.#request);
    this.#step = step;
  }

  /** @param {boolean} still Whether the views already show this position. */
  #paint(still = false) {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#step = NaN;
    if (!still) this.#views.paint();
    this.#transport.paint();
    this.root.dispatchEvent(new Event("mlviz-paint", { bubbles: true }));
  }

  /** Space and the arrows work inside the player, and for the page's first one when nothing has the focus. @param {KeyboardEvent} event */
  #key(event) {
    const { clock } = this;
    const target = /** @type {HTMLElement} */ (event.target);
    const idle =
      target.contains(this.root) && document.querySelector(".mlviz-player") === this.root;
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (
      !(idle || this.root.contains(target)) ||
      modified ||
      event.defaultPrevented ||
      !clock.axes.length
    )
      return;
    const axis = Math.max(
      0,
      [...this.#transport.element.children].findIndex((row) => row.contains(target)),
    );
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (this.#cut.hide.includes(clock.axes[axis]?.key)) return;
    if (event.key === " " && !target.matches("button")) clock.toggle(axis);
    else if (step && !target.matches("input")) clock.jump(axis, clock.frames[axis] + step);
    else return;
    event.preventDefault();
  }
}
