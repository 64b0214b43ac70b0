// The speaker's window. It is a blank page that the lecture writes into, so it needs no server.

import { button, make, write } from "../dom.js";
import { stopwatch } from "./stopwatch.js";

const NAME = "mlviz-speaker";
const FEATURES = "popup,width=860,height=640";
/** What a key in this window stands for in the lecture's. @type {Record<string, string>} */
const KEYS = {
  PageDown: "PageDown",
  ArrowRight: "PageDown",
  PageUp: "PageUp",
  ArrowLeft: "PageUp",
  " ": " ",
};

/** As if the lecture's window had the focus. @param {string} key */
const press = (key) =>
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));

/** The HTML is made by mlviz/course/markup.py, which lets no author's tag through. @param {string} html */
const fromHtml = (html) => Object.assign(make("div"), { innerHTML: html });

/**
 * Runs in the speaker's window itself, from its source, so it goes on while the lecture is
 * loaded again, and then calls the new page.
 */
function keepInTouch() {
  setInterval(() => {
    document.body.classList.add("alone");
    try {
      opener.dispatchEvent(new opener.CustomEvent("mlviz-speaker", { detail: window }));
    } catch {
      // The lecture's window is closed, or has gone to another site.
    }
  }, 500);
}

export class Speaker {
  /** @type {import("../tour.js").Tour | null} */
  #tour = null;
  #shown = "";
  #steps = make("select", { "aria-label": "Go to a step" });
  #back = button("Back", () => press("PageUp"));
  #next = button("Next", () => press("PageDown"));
  #play = button("Play or pause", () => press(" "));
  #main = make("main");
  #coming = make("p");
  #watch;

  /** Null if the browser blocks it. */
  static open() {
    const found = open("", NAME, FEATURES);
    try {
      found?.document.title;
      found?.focus();
      return found;
    } catch {
      // A page from a folder may not touch the window that it opened before it was loaded again.
      found?.close();
      return open("", "_blank", FEATURES);
    }
  }

  /** @param {Window} window @param {string} style */
  constructor(window, style) {
    this.window = window;
    const page = window.document;
    const isNew = !page.querySelector("main");
    page.documentElement.lang = "en";
    page.head.replaceChildren(make("title", {}, "Speaker's notes"), make("style", {}, style));
    if (isNew) page.head.append(make("script", {}, `(${keepInTouch})()`));
    this.#watch = stopwatch(page.documentElement.dataset);
    this.#next.className = "next";
    this.#steps.onchange = () => {
      this.#tour?.go(this.#steps.value);
      this.#steps.blur();
    };
    page.body.replaceChildren(
      this.#watch.element,
      make("p", { class: "lost" }, "The lecture is not open. Open it, and press Notes there."),
      make("nav", {}, this.#back, this.#steps, this.#play, this.#next),
      this.#main,
      make("footer", {}, this.#coming),
    );
    page.onkeydown = (event) => this.#key(event);
  }

  /** @param {import("../tour.js").Tour | null} tour */
  show(tour) {
    this.#tour = tour;
    if (this.window.closed) return;
    this.#watch.paint();
    const view = tour?.root.isConnected && tour.view;
    this.window.document.body.classList.toggle("alone", !view);
    if (!view) return;
    const player = tour.host.player();
    this.#draw(tour.steps, view);
    this.#play.disabled = !player?.clock.axes.length;
    if (!player || tour.root.ariaBusy === "true") return;
    for (const span of this.#main.querySelectorAll("[data-live]"))
      write(span, player.readout(span.getAttribute("data-live") ?? "") ?? "…");
  }

  /** @param {Step[]} steps @param {import("../step.js").StepView} view */
  #draw(steps, { step, element }) {
    const shown = JSON.stringify([step, steps.length]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const place = steps.findIndex(({ id }) => id === step.id);
    const after = steps[place + 1];
    this.#steps.replaceChildren(
      ...steps.map(({ id, title }) =>
        make("option", { value: id }, `Step ${id} of ${steps.length}: ${title}`),
      ),
    );
    this.#steps.value = step.id;
    this.#back.disabled = place === 0;
    this.#next.disabled = !after;
    write(this.#coming, after ? `Next: ${after.title}` : "This is the last step.");

    const answers = step.answers.map(({ text, right }, i) => {
      const choice = button("", () =>
        /** @type {HTMLElement} */ (element.querySelectorAll(".mlviz-answers > button")[i]).click(),
      );
      choice.append(fromHtml(text), right ? "✓ right" : "");
      return choice;
    });
    const part = (/** @type {string} */ title, /** @type {HTMLElement[]} */ ...content) =>
      make("section", {}, make("h2", {}, title), ...content);
    this.#main.replaceChildren(
      make("h1", {}, step.title),
      step.notes ? fromHtml(step.notes) : make("p", { class: "none" }, "This step has no notes."),
      answers.length ? part("Press the answer that the room gives", ...answers) : "",
      step.outcome ? part("The room reads this once the step is done", fromHtml(step.outcome)) : "",
    );
    this.#main.scrollTop = 0;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isControls = event.key === " " && target.matches("button, select");
    if (!KEYS[event.key] || isControls || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    press(KEYS[event.key]);
  }
}
