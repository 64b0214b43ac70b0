// Play, step, reset, speed and a scrubber for each live axis.

import { button, make, setIcon, write } from "./dom.js";

const SPEEDS = [1, 2, 4, 0.25, 0.5];

export class Transport {
  element = make("div", { class: "mlviz-transport" });
  /** @type {(() => void)[]} */
  #painters = [];
  #built = "";

  /**
   * @param {import("./clock.js").Clock} clock
   * @param {() => void} save
   */
  constructor(clock, save) {
    this.clock = clock;
    const speed = button("1×", () => {
      clock.speed = SPEEDS[(SPEEDS.indexOf(clock.speed) + 1) % SPEEDS.length];
      write(speed, `${clock.speed}×`);
      speed.ariaLabel = `Speed: ${clock.speed}×`;
    });
    speed.className = "mlviz-speed";
    speed.title = "Speed";
    speed.ariaLabel = "Speed: 1×";
    this.speed = speed;
    this.save = button("Save as PNG", save, "save");
  }

  /** @param {string[]} hidden The keys of axes that get no controls. */
  update(hidden) {
    const { axes } = this.clock;
    // Rebuilding the same controls would drop the focus and any drag.
    const wanted = JSON.stringify(
      axes.map(({ key, label, stops }) => [
        key,
        label,
        stops.map(([name]) => name),
        hidden.includes(key),
        hidden.includes("stops"),
      ]),
    );
    if (wanted === this.#built) return;
    this.#built = wanted;
    this.#painters = [];
    const rows = axes.map((_, axis) => this.#row(axis));
    rows.forEach((row, axis) => (row.hidden = hidden.includes(axes[axis].key)));
    for (const row of rows)
      row.querySelector(".mlviz-tools")?.toggleAttribute("hidden", hidden.includes("stops"));
    const first = rows.find((row) => !row.hidden);
    if (first) first.append(this.speed, this.save);
    else rows.push(make("div", { class: "mlviz-axis mlviz-still" }, this.save));
    this.element.replaceChildren(...rows);
  }

  paint() {
    for (const painter of this.#painters) painter();
  }

  /** @param {number} axis */
  #row(axis) {
    const { clock } = this;
    const { key, label, stops } = clock.axes[axis];
    const suffix = axis ? ` ${label.toLowerCase()}` : "";
    const play = button("", () => clock.toggle(axis));
    play.className = "mlviz-play";
    const scrubber = make("input", { type: "range", min: 0, step: 1, "aria-label": label });
    scrubber.onpointerdown = () => (clock.held = true);
    scrubber.oninput = () => clock.seek(axis, scrubber.valueAsNumber);
    scrubber.onchange = scrubber.onpointerup = scrubber.onpointercancel = () => clock.release();
    const value = make("span", { class: "mlviz-position", "data-readout": key });
    const jumps = stops.map(([name], i) =>
      button(name, () => clock.jump(axis, clock.axes[axis].stops[i][1])),
    );

    /** @type {Axis | null} */
    let sized = null;
    this.#painters.push(() => {
      const current = clock.axes[axis];
      const frame = Math.round(clock.frames[axis]);
      if (sized !== current) {
        scrubber.max = String(clock.last(axis));
        value.style.minWidth = `${0.9 * Math.max(...current.texts.map((text) => text.length))}ch`;
        sized = current;
      }
      const playing = clock.playing === axis;
      setIcon(play, (playing ? "Pause" : "Play") + suffix, playing ? "pause" : "play");
      if (scrubber.valueAsNumber !== frame) scrubber.valueAsNumber = frame;
      scrubber.ariaValueText = current.texts[frame];
      write(value, current.texts[frame]);
      jumps.forEach((jump, i) => (jump.ariaPressed = String(current.stops[i][1] === frame)));
    });
    return make(
      "div",
      { class: "mlviz-axis" },
      play,
      button(`Reset${suffix}`, () => clock.jump(axis, 0), "reset"),
      button(`One frame back${suffix}`, () => clock.jump(axis, clock.frames[axis] - 1), "back"),
      button(`One frame on${suffix}`, () => clock.jump(axis, clock.frames[axis] + 1), "forward"),
      make("span", { class: "mlviz-name" }, make("span", {}, label), value),
      scrubber,
      ...(jumps.length ? [make("span", { class: "mlviz-tools" }, ...jumps)] : []),
    );
  }
}
