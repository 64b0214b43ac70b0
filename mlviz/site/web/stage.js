// The picture: one player, which shows view after view.

import { make } from "../../drawing/player/dom.js";
import { Player } from "../../drawing/player/player.js";
import { framesOf, nearest, tidy } from "./address.js";

/** A frame shows the picture alone. It asks no question, and so holds no answer back. */
export const isFramed = () => document.body.matches(".framed");

/** What a step shows as it opens. @param {Step | undefined} step @returns {Cut} */
export function cutOf(step) {
  const { show = [], hide = [], reveal = [] } = step ?? {};
  return { show, hide: isFramed() ? hide : [...hide, ...reveal] };
}

export class Stage {
  element = make("div", { class: "picture" });
  /** @type {BuiltView | null} */
  view = null;
  /** @type {Player | null} */
  #player = null;
  #isShowing = false;

  /** @param {() => void} settled @param {(gesture: Gesture) => void} report */
  constructor(settled, report) {
    this.settled = settled;
    this.report = report;
  }

  /** Null while there is no picture, or it is not yet the one that the page is about. */
  get player() {
    return this.#isShowing ? this.#player : null;
  }

  /** @param {BuiltView} view @param {Scene | null} scene */
  expect(view, scene) {
    this.view = view;
    this.#isShowing = false;
    this.element.hidden = !scene;
    if (!scene) this.#player?.clock.stop();
  }

  /**
   * @param {Scene} scene
   * @param {Query} query
   * @param {boolean} rewinds Whether a picture that is playing stops, and goes where the query says.
   * @param {Cut} [cut]
   */
  show(scene, query, rewinds, cut) {
    const player = (this.#player ??= this.#start());
    const { axes, playing, held } = player.clock;
    const isSame = String(axes.map(({ key }) => key)) === String(scene.axes.map(({ key }) => key));
    const goesOn = !rewinds && isSame && (playing >= 0 || held);
    player.show(scene, goesOn ? null : framesOf(scene.axes, query, this.view?.frames ?? []), cut);
    player.setWaiting(false);
    this.#isShowing = true;
  }

  /** Where the player stands, with null for where it opens. @param {Query} named Always gets its keys. */
  position(named) {
    const { axes = [], frames = [] } = this.player?.clock ?? {};
    return Object.fromEntries(
      axes.map(({ key, values }, i) => {
        const frame = Math.round(frames[i]);
        return [
          key,
          frame === this.view?.frames[i] && !(key in named) ? null : tidy(values[frame]),
        ];
      }),
    );
  }

  /** Whether the player has left the position for which the view was worked out. */
  get hasMoved() {
    const { axes = [], frames = [] } = this.player?.clock ?? {};
    return axes.some(
      ({ key, values }, i) => values[Math.round(frames[i])] !== this.view?.stood[key],
    );
  }

  /** What gestures.py found at the nearest place that it tried. @param {Trial} trial @param {Gesture} gesture */
  answer({ across, up, rows, answers, changes }, { points: [[x, y]], picked }) {
    const frame = answers.length > 1 ? Math.round(this.player?.clock.frames[0] ?? 0) : 0;
    const place = rows.length
      ? rows.indexOf(picked[0])
      : nearest(across, x) * up.length + nearest(up, y);
    return /** @type {Change | undefined} */ (changes[answers[frame][place]]);
  }

  #start() {
    const player = new Player(this.element);
    player.settled = this.settled;
    player.report = (gesture) => {
      player.setWaiting(true);
      this.report(gesture);
    };
    player.answeredRows = (name) => {
      const rows = this.view?.gestures[name]?.rows;
      return rows?.length ? new Set(rows) : null;
    };
    matchMedia("(prefers-color-scheme: dark)").onchange = () => player.adapt();
    return player;
  }
}
