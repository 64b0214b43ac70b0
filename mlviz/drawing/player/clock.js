// Where the player is on its live axes, and what moving values are worth there.

import { clamp, multiply, tensor } from "./tensors.js";
import { count } from "./wire.js";

const REDUCED_MOTION_BEAT = 500;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Clock {
  /** @type {Axis[]} */
  axes = [];
  /** One frame number for each axis, fractional while it plays. @type {number[]} */
  frames = [];
  /** The axis that is playing, or -1. */
  playing = -1;
  /** Whether a pointer is holding an axis. */
  held = false;
  speed = 1;
  #request = 0;

  /**
   * @param {(inFrame?: boolean) => void} moved Called when the position has changed. Inside an
   *   animation frame it should paint at once: asking for another would halve the frame rate.
   * @param {() => void} settled Called on pause and on release.
   */
  constructor(moved, settled) {
    this.moved = moved;
    this.settled = settled;
  }

  /** @param {number} axis */
  last(axis) {
    return this.axes[axis].values.length - 1;
  }

  /**
   * @param {number} axis
   * @param {number} frame
   */
  seek(axis, frame) {
    this.stop();
    this.frames[axis] = clamp(Math.round(frame), 0, this.last(axis));
    this.moved();
  }

  /**
   * @param {number} axis
   * @param {number} frame
   */
  jump(axis, frame) {
    this.seek(axis, frame);
    this.settled();
  }

  release() {
    this.held = false;
    this.settled();
  }

  /** @param {number} axis */
  toggle(axis) {
    if (this.playing === axis) this.jump(axis, this.frames[axis]);
    else this.play(axis);
  }

  autoplay() {
    if (this.axes.length && !reducedMotion.matches) this.play(0);
  }

  /** @param {number} axis */
  play(axis) {
    this.stop();
    if (this.frames[axis] >= this.last(axis)) this.frames[axis] = 0;
    this.playing = axis;
    let before = performance.now();
    const tick = (/** @type {number} */ time) => {
      this.#request = requestAnimationFrame(tick);
      const elapsed = Math.max(0, time - before);
      if (reducedMotion.matches && elapsed < REDUCED_MOTION_BEAT) return;
      before = time;
      const { seconds, ease } = this.axes[axis];
      const share = (this.frames[axis] / this.last(axis)) ** (1 / ease);
      // The cap keeps a tab that was hidden from leaping ahead.
      const next = share + (Math.min(elapsed, REDUCED_MOTION_BEAT) / 1000 / seconds) * this.speed;
      if (!(next < 1)) return this.jump(axis, this.last(axis));
      this.frames[axis] = next ** ease * this.last(axis);
      this.moved(true);
    };
    this.#request = requestAnimationFrame(tick);
    this.moved();
  }

  stop() {
    cancelAnimationFrame(this.#request);
    this.playing = -1;
    this.frames = this.frames.map(Math.round);
  }

  /**
   * A copy of `spec` whose attributes hold their current values.
   * @param {Record<string, any>} spec
   * @returns {any}
   */
  now(spec) {
    return Object.fromEntries(Object.entries(spec).map(([key, node]) => [key, this.value(node)]));
  }

  /**
   * Numbers come back as a number or a tensor, and text as a string or a flat list.
   * @param {any} node
   * @returns {any}
   */
  value(node) {
    if (Array.isArray(node)) {
      const flat = node.flat(Infinity);
      return flat.some((item) => typeof item === "string") ? flat : tensor(node);
    }
    if (node?.kind === "Product") return multiply(this.value(node.left), this.value(node.right));
    const value = node?.moving ? this.#sample(node.moving, node.along, node.jump) : node;
    if (!value?.shape) return value;
    if (!value.shape.length) return value.data[0];
    return typeof value.data[0] === "string" ? value.data : value;
  }

  /**
   * @param {{data: any, shape: number[]}} values
   * @param {number[]} along
   * @param {boolean} jump
   * @returns {Tensor}
   */
  #sample({ data, shape }, along, jump) {
    const itemShape = shape.slice(along.length);
    const size = count(itemShape);
    const blends = data instanceof Float32Array && !jump;
    // The key frames around the position, each with its weight; the nearest comes first.
    let corners = [{ index: 0, weight: 1 }];
    along.forEach((axis, dimension) => {
      const glides = this.axes[axis].smooth && !reducedMotion.matches;
      const frame = glides ? this.frames[axis] : Math.round(this.frames[axis]);
      const place = (frame * (shape[dimension] - 1)) / Math.max(1, this.last(axis));
      const near = Math.round(place);
      const off = blends ? place - near : 0;
      const sides = [[near, 1 - Math.abs(off)]];
      if (Math.abs(off) > 1e-6) sides.push([near + Math.sign(off), Math.abs(off)]);
      corners = corners.flatMap(({ index, weight }) =>
        sides.map(([key, share]) => ({
          index: index * shape[dimension] + key,
          weight: weight * share,
        })),
      );
    });
    const first = corners[0].index * size;
    if (corners.length === 1) return { data: view(data, first, size), shape: itemShape };
    const mixed = new Float32Array(size);
    for (const { index, weight } of corners) {
      for (let i = 0, from = index * size; i < size; i++) mixed[i] += weight * data[from + i];
    }
    for (let i = 0; i < size; i++) if (Number.isNaN(mixed[i])) mixed[i] = data[first + i];
    return { data: mixed, shape: itemShape };
  }
}

/**
 * @param {string[] | Float32Array} data
 * @param {number} start
 * @param {number} size
 * @returns {any}
 */
const view = (data, start, size) =>
  Array.isArray(data) ? data.slice(start, start + size) : data.subarray(start, start + size);
