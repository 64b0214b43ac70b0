// One collected step, with its fields and its buttons.

import { button, make } from "../../drawing/player/dom.js";

/** @typedef {import("./draft_store.js").DraftStep} DraftStep */

export const LONGEST_HEADING = 200;
const STAND_IN = "This step shows the view without your own data, photo or UMAP run.";

/**
 * @param {DraftStep} step
 * @param {number} index
 * @param {number} count
 * @param {object} on
 * @param {(name: "title" | "words" | "notes", text: string) => void} on.type
 * @param {(by: number) => void} on.move
 * @param {() => void} on.remove
 */
export function card(step, index, count, on) {
  /** @type {(label: string, name: "title" | "words" | "notes") => HTMLElement} */
  const field = (label, name) => {
    const box =
      name === "title"
        ? make("input", { maxlength: LONGEST_HEADING })
        : make("textarea", { rows: 3 });
    box.name = name;
    box.value = step[name];
    box.oninput = () => on.type(name, box.value);
    return make("label", { class: `mlviz-draft-${name}` }, label, box);
  };
  /** @type {(label: string, action: () => void, isDisabled?: boolean) => HTMLElement} */
  const tool = (label, action, isDisabled = false) =>
    Object.assign(button(label, action), { name: label, disabled: isDisabled });
  const view =
    step.view === "none"
      ? "Words alone"
      : make("a", { href: `.${step.view}`, target: "_blank" }, step.about);
  const numbers = step.numbers.map((name) => `{${name}}`).join(" ");
  return make(
    "li",
    { "data-id": step.id, "aria-label": `Step ${index + 1}` },
    make(
      "header",
      {},
      make("span", {}, make("strong", {}, `Step ${index + 1}`), " · ", view),
      tool("Move up", () => on.move(-1), index === 0),
      tool("Move down", () => on.move(1), index === count - 1),
      tool("Remove", on.remove),
    ),
    make("p", { role: "alert" }),
    field("Heading", "title"),
    field("Words for the room", "words"),
    field("Notes for you alone", "notes"),
    make("small", {}, numbers && `The words can quote the picture's numbers: ${numbers}`),
    make("small", {}, step.standIn ? STAND_IN : ""),
  );
}
