// Home shows how far the student has come, and goes on from there.

import { make } from "../../drawing/player/dom.js";
import { runMenu } from "./menu.js";
import { ANSWERED, OPENED, lastPlace, levels } from "./progress.js";

const cards = [
  .../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("[data-lesson]")),
];

function showProgress() {
  const reached = levels();
  const level = (/** @type {HTMLElement} */ card) => reached[card.dataset.lesson ?? ""];
  const opened = cards.filter((card) => [OPENED, ANSWERED].includes(level(card)));
  const waiting = cards.filter((card) => level(card) !== ANSWERED);
  for (const badge of document.querySelectorAll(".badge")) badge.remove();
  for (const card of opened) {
    const [name, text] = waiting.includes(card) ? ["badge", "Opened"] : ["badge done", "✓ Done"];
    card.lastElementChild?.append(make("span", { class: name }, text));
  }
  const done = cards.length - waiting.length;
  Object.assign(document.querySelector(".start progress") ?? {}, {
    value: done,
    max: cards.length,
  });
  document
    .querySelector(".start span")
    ?.replaceChildren(
      `${opened.length} of ${cards.length} lessons opened, ${done} done. `,
      "A lesson is done when you have answered one of its questions.",
    );
  offerNext(waiting, opened.length > 0);
}

/** @param {HTMLAnchorElement[]} waiting @param {boolean} hasBegun */
function offerNext(waiting, hasBegun) {
  const start = /** @type {HTMLAnchorElement} */ (document.querySelector(".start a"));
  start.hidden = !waiting.length;
  if (start.hidden) return;
  const { lesson, step = "" } = lastPlace();
  const left = /^q?[1-9]\d?$/.test(step) && waiting.find((card) => card.dataset.lesson === lesson);
  const card = left || waiting[0];
  const where = left ? `, ${String(step).replace(/^\d/, "step $&").replace("q", "question ")}` : "";
  start.textContent = `${hasBegun ? "Continue" : "Start"} with ${card.dataset.title}${where}`;
  start.href = card.href;
  if (left) start.search = `tour=${step}`;
}

runMenu();
// Also when the browser's Back brings the page out of its memory.
addEventListener("pageshow", showProgress);
showProgress();
