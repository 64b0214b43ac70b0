// The speaker's clock: how long the lecture has run, and the time of day.

import { button, make, write } from "../dom.js";

const TIME_OF_DAY = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

const padded = (/** @type {number} */ count) => String(count).padStart(2, "0");

/** @param {DOMStringMap} kept Holds its times, and outlives the page that made the stopwatch. */
export function stopwatch(kept) {
  kept.began ??= String(Date.now());
  const elapsed = () => Number(kept.paused ?? Date.now()) - Number(kept.began);
  const timer = make("span", { role: "timer", "aria-label": "Time since the start" });
  const day = make("time");

  const pause = button("", () => {
    if (kept.paused) {
      kept.began = String(Date.now() - elapsed());
      delete kept.paused;
    } else kept.paused = String(Date.now());
    paint();
  });
  const reset = button("Reset", () => {
    kept.began = kept.paused ?? String(Date.now());
    paint();
  });

  // Lecture plans count in minutes, so these go past 60.
  function paint() {
    const seconds = Math.floor(elapsed() / 1000);
    write(timer, `${padded(Math.floor(seconds / 60))}:${padded(seconds % 60)}`);
    write(pause, kept.paused ? "Resume" : "Pause");
    write(day, TIME_OF_DAY.format());
  }
  return { element: make("header", {}, timer, pause, reset, day), paint };
}
