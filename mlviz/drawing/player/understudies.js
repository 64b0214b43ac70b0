// Lays out and paints pictures before they are asked for, so that showing one is only a swap.

import { asColumn } from "./cut.js";
import { Group } from "./layout.js";
import { Transport } from "./transport.js";

const MOST_KEPT = 3;

/**
 * @typedef {object} Understudy
 * @property {Scene} scene
 * @property {string} cut As JSON.
 * @property {string} frames Where its marks were painted.
 * @property {Group} views
 * @property {string} size The size that they were laid out for.
 * @property {Promise<unknown>} backdrops
 */

export class Understudies {
  /** The oldest comes first. @type {Understudy[]} */
  #kept = [];

  /** @param {Host & {root: HTMLElement}} player */
  constructor(player) {
    this.player = player;
  }

  /** @param {Scene} scene @param {number[]} frames @param {Cut} cut */
  rehearse(scene, frames, cut) {
    const known = this.take(scene, cut);
    const isReady = known?.frames === String(frames);
    if (!isReady) known?.views.dispose();
    this.#kept.push(known && isReady ? known : this.#paint(scene, frames, cut));
    if (this.#kept.length > MOST_KEPT) this.#kept.shift()?.views.dispose();
  }

  /** @param {Scene} scene @param {Cut} cut */
  take(scene, cut) {
    const found = this.#kept.find((one) => one.scene === scene && one.cut === JSON.stringify(cut));
    this.#kept = this.#kept.filter((one) => one !== found);
    return found;
  }

  clear() {
    for (const { views } of this.#kept.splice(0)) views.dispose();
  }

  /**
   * It borrows the player's clock and a place on the page, and gives both back before any frame.
   * @param {Scene} scene @param {number[]} frames @param {Cut} cut
   * @returns {Understudy}
   */
  #paint(scene, frames, cut) {
    const { player } = this;
    const { clock, root, lit } = player;
    const lent = { axes: clock.axes, frames: clock.frames };
    const [views, transport] = [new Group(player), new Transport(clock, () => {})];
    const wings = /** @type {HTMLElement} */ (root.cloneNode());
    const width = `${root.getBoundingClientRect().width}px`;
    Object.assign(wings.style, { position: "fixed", visibility: "hidden", width });
    wings.append(views.element, transport.element);
    Object.assign(clock, { axes: scene.axes, frames });
    player.lit = -1;
    try {
      views.update(asColumn(scene, cut));
      transport.update(cut.hide);
      transport.paint();
      root.after(wings);
      const [size, backdrops] = [views.size, views.layout()];
      views.paint();
      return { scene, cut: JSON.stringify(cut), frames: String(frames), views, size, backdrops };
    } finally {
      wings.remove();
      Object.assign(clock, lent);
      player.lit = lit;
    }
  }
}
