// Adds to a tour what only a lecture needs. It asks nothing of the host: a lecture's tour announces
// itself with the event "mlviz-lecture" whenever it paints.

import { button, make } from "../dom.js";
import { Speaker } from "./speaker.js";

const BLOCKED = "Your browser has blocked the second window. Allow pop-ups for this page.";
const LEAST_SCALE = 0.4;
const CONTROL_HEIGHT = 80;
const MOST_LETTERS_ABOVE = 240;

/** @type {import("../tour.js").Tour | null} */
let tour = null;
/** @type {Speaker | null} */
let speaker = null;
let fitted = "";
const refusal = make("p", { class: "mlviz-blocked", role: "alert" }, BLOCKED);

/** @param {{lecture: string, speaker: string}} styles */
export function start(styles) {
  document.head.append(make("style", {}, styles.lecture));

  /** @param {Window} second */
  const takeOver = (second) => {
    if (speaker?.window !== second) speaker = new Speaker(second, styles.speaker);
    speaker.show(tour);
  };
  const notes = button("Notes", () => {
    const second = Speaker.open();
    if (!second) return tour?.root.append(refusal);
    refusal.remove();
    takeOver(second);
    // Space would otherwise press this button again, and not play the picture.
    notes.blur();
  });
  notes.className = "mlviz-notes";
  notes.title = "Open the speaker's notes and a clock in a second window";

  addEventListener("mlviz-lecture", (event) => {
    tour = /** @type {CustomEvent<import("../tour.js").Tour>} */ (event).detail;
    if (!tour.root.contains(notes)) tour.root.querySelector(".mlviz-next")?.before(notes);
    tour.root.classList.toggle("mlviz-above", standsAbove(tour.view));
    fit();
    speaker?.show(tour);
  });
  addEventListener("mlviz-speaker", (event) => takeOver(/** @type {CustomEvent} */ (event).detail));
  addEventListener("resize", fit);
  dispatchEvent(new Event("mlviz-paint"));
}

/**
 * A lab's whole picture is made for the whole width, so a few plain words stand above it.
 * @param {import("../step.js").StepView | undefined} view
 */
function standsAbove(view) {
  if (!view) return false;
  const { alone, show, controls, answers, goal, words, outcome } = view.step;
  const isPlain = !(alone || outcome || [show, controls, answers, goal].some((all) => all.length));
  const isShort = words.replace(/<.*?>/g, "").length <= MOST_LETTERS_ABOVE;
  return isPlain && isShort && !/<(li|table|pre|h\d)|"math block"/.test(words);
}

/** A clicker cannot scroll, so long words shrink until they fit the window. */
function fit() {
  if (!tour?.view || !tour.root.isConnected) return;
  const { root, view } = tour;
  const measure = () => [view.step.id, root.clientWidth, root.clientHeight, innerHeight].join();
  if (measure() === fitted) return;
  let top = root.getBoundingClientRect().top;
  for (let node = root.parentElement; node; node = node.parentElement) top += node.scrollTop;
  const room = innerHeight - top - 12 - CONTROL_HEIGHT * view.step.controls.length;
  const isTooWide = () =>
    [...root.querySelectorAll(".block, pre")].some(
      (part) => part.scrollWidth > part.clientWidth + 1,
    );
  for (let scale = 1; scale >= LEAST_SCALE - 0.01; scale -= 0.05) {
    root.style.setProperty("--fit", scale.toFixed(2));
    if (root.clientHeight <= room && !isTooWide()) break;
  }
  fitted = measure();
}
