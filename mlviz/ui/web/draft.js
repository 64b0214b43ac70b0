// The editor of a collected lecture. It needs the server only to present the lecture.

import { button, make } from "../../drawing/player/dom.js";
import { LONGEST_HEADING, card } from "./draft_card.js";
import { asFile, titleOf } from "./draft_file.js";
import { KEY, change, newStep, read } from "./draft_store.js";

/**
 * @typedef {import("./draft_store.js").Draft} Draft
 * @typedef {import("./draft_store.js").DraftStep} DraftStep
 */

class Editor {
  #title = make("input", { maxlength: LONGEST_HEADING, placeholder: "My lecture" });
  #list = make("ol");
  #status = make("p", { role: "status" });
  #add = button("Add a step of words alone", () => this.#addWords());
  #whole = [
    button("Present my lecture", () => this.#present()),
    button("Download as a file", () => download(read())),
    button("Remove all steps", () => this.#remove(() => true)),
  ];
  #label = make("label", {}, "Title", this.#title);
  /** The steps that were last sent to be presented, each with its first line in the file. */
  #sent = new Map();
  root = make(
    "div",
    { class: "mlviz-draft" },
    make("div", {}, this.#label, ...this.#whole),
    this.#list,
    make("div", {}, this.#add),
    this.#status,
  );

  constructor() {
    this.#title.oninput = () => this.#save((draft) => (draft.title = this.#title.value));
    // Views are usually collected in another tab.
    addEventListener("storage", ({ key }) => (key ?? KEY) === KEY && this.draw());
  }

  draw() {
    const { title, steps } = read();
    this.#title.value = title;
    for (const part of [this.#label, ...this.#whole]) part.hidden = !steps.length;
    this.#list.replaceChildren(
      ...steps.map(({ id }, index) =>
        card(steps[index], index, steps.length, {
          type: (name, text) =>
            this.#save(({ steps }) => Object.assign(find(steps, id) ?? {}, { [name]: text })),
          move: (by) => this.#move(id, by),
          remove: () => this.#remove((step) => step.id === id),
        }),
      ),
    );
  }

  /** Shows the server's answer in the step that it is about. @param {string} refusal */
  refuse(refusal) {
    if (!this.#sent.size) return;
    const [, line, cause] = refusal.match(/^Line (\d+): (.*)/s) ?? [];
    const [id] = [...this.#sent].findLast(([, start]) => start <= Number(line)) ?? [];
    const alert = this.#part(id, "[role=alert]");
    this.#sent.clear();
    this.#status.textContent = alert ? "" : refusal;
    alert?.replaceChildren(cause);
    alert?.scrollIntoView({ block: "center" });
  }

  /** @param {(draft: Draft) => unknown} edit */
  #save(edit) {
    try {
      change(edit);
      this.#status.replaceChildren();
      return true;
    } catch (error) {
      this.#status.textContent = /** @type {Error} */ (error).message;
      return false;
    }
  }

  /** @param {string} id @param {string} selector @returns {HTMLElement | null} */
  #part(id, selector) {
    return this.#list.querySelector(`[data-id="${id}"] ${selector}`);
  }

  #addWords() {
    const step = newStep({});
    this.#save(({ steps }) => steps.push(step));
    this.draw();
    this.#part(step.id, "input")?.focus();
  }

  /** @param {string} id @param {number} by */
  #move(id, by) {
    this.#save(({ steps }) => {
      const index = steps.findIndex((step) => step.id === id);
      if (index >= 0 && steps[index + by]) steps.splice(index + by, 0, ...steps.splice(index, 1));
    });
    this.draw();
    const same = `[name="Move ${by < 0 ? "up" : "down"}"]:enabled`;
    (this.#part(id, same) ?? this.#part(id, "button:enabled"))?.focus();
  }

  /** @param {(step: DraftStep) => boolean} isMeant */
  #remove(isMeant) {
    const gone = [...read().steps.entries()].filter(([, step]) => isMeant(step));
    if (!this.#save((draft) => (draft.steps = draft.steps.filter((step) => !isMeant(step)))))
      return;
    this.draw();
    const undo = button("Undo", () => {
      this.#save(({ steps }) => gone.forEach(([index, step]) => steps.splice(index, 0, step)));
      this.draw();
    });
    const what = gone.length === 1 ? `step ${gone[0][0] + 1}` : `${gone.length} steps`;
    this.#status.replaceChildren(`You removed ${what}. `, undo);
    undo.focus({ preventScroll: true });
  }

  #present() {
    const draft = read();
    const { text, starts } = asFile(draft);
    this.draw();
    this.#sent = new Map(draft.steps.map(({ id }, index) => [id, starts[index]]));
    dispatchEvent(new CustomEvent("mlviz-present", { detail: text }));
  }
}

/** @param {DraftStep[]} steps @param {string} id */
const find = (steps, id) => steps.find((step) => step.id === id);

/** @param {Draft} draft */
function download(draft) {
  const words = titleOf(draft).match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["lecture"];
  const href = URL.createObjectURL(new Blob([asFile(draft).text], { type: "text/markdown" }));
  make("a", { href, download: `${words.slice(0, 8).join("-").toLowerCase()}.md` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

const editor = new Editor();

/** @param {Mount} mount */
export default function ({ data, parentElement }) {
  if (editor.root.parentNode !== parentElement) {
    editor.draw();
    parentElement.append(editor.root);
  }
  if (data.refusal) editor.refuse(data.refusal);
}
