// The link, and what else can be done with the view. share.css hides the whole menu unless this
// link is marked as current.

import { button, make } from "../../drawing/player/dom.js";
import { change, newStep } from "./draft_store.js";

const STAND_IN =
  " A lecture cannot hold your own data, photo or UMAP run, so this step shows the view without it.";
const NO_PICTURE =
  "This link opens with no picture, so the view cannot join a lecture or a course page.";

/** @type {WeakMap<HTMLElement, () => void>} */
const cleanups = new WeakMap();

/** @param {string} label @param {string} noun @param {() => void} select */
function copyButton(label, noun, select) {
  const copy = button(label, () => {
    select();
    // navigator.clipboard does not exist over plain http, which is how a laptop serves a room.
    copy.textContent = document.execCommand("copy") ? "Copied" : `Now copy the selected ${noun}`;
  });
  return copy;
}

/** @param {string} tag */
function embedding(tag) {
  const label = "HTML for a course page";
  const text = make("textarea", { readonly: "", hidden: "", rows: 3, "aria-label": label }, tag);
  const copy = copyButton("Copy an <iframe> for a course page", "HTML", () => {
    text.hidden = false;
    text.select();
  });
  return [copy, text];
}

/** @param {import("./draft_store.js").DraftStep} step @param {string} editor */
function collecting(step, editor) {
  const status = make("p", { role: "status" });
  const add = button("Add this view to my lecture", () => {
    // Only the player knows whether a tour's step has revealed its answer yet.
    const cut = document.querySelector(".mlviz-player")?.getAttribute("data-cut") ?? "{}";
    const added = newStep({ ...step, ...(step.standIn ? {} : JSON.parse(cut)) });
    try {
      const { steps } = change((draft) => draft.steps.push(added));
      const link = make("a", { href: editor, target: "_blank" }, "your lecture");
      status.replaceChildren(`This view is now step ${steps.length} of `, link, ".");
      if (step.standIn) status.append(STAND_IN);
      add.disabled = true;
    } catch (error) {
      status.textContent = /** @type {Error} */ (error).message;
    }
  });
  return [add, status];
}

/** @param {Mount} mount */
export default function ({ data, parentElement }) {
  cleanups.get(parentElement)?.();
  const text = make("code", {}, data.link);
  const root = make(
    "div",
    { class: "mlviz-link" },
    text,
    copyButton("Copy the link", "link", () => getSelection()?.selectAllChildren(text)),
    ...(data.step ? [...collecting(data.step, data.editor), ...embedding(data.iframe)] : []),
    ...(data.step === null ? [make("p", {}, NO_PICTURE)] : []),
  );
  parentElement.append(root);

  const compare = () => {
    const players = [...document.querySelectorAll(".mlviz-player")];
    const stamps = players.map((player) => player.getAttribute("data-stamp"));
    root.classList.toggle("mlviz-current", String(stamps.sort()) === String(data.stamps));
  };
  compare();
  addEventListener("mlviz-status", compare);
  const cleanup = () => {
    removeEventListener("mlviz-status", compare);
    root.remove();
  };
  cleanups.set(parentElement, cleanup);
  return cleanup;
}
