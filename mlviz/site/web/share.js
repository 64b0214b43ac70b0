// Exactly this view: as a link, a QR code, an <iframe> and a file.

import { button, make } from "../../drawing/player/dom.js";
import { here } from "./address.js";
import { library } from "./files.js";
import { saveAsHtml } from "./saving.js";

const LONGEST_SCANNABLE_LINK = 1200;
const LOCAL = ["", "localhost", "127.0.0.1", "[::1]"];

/** @param {string} label @param {string} text */
function copyable(label, text) {
  const field = make("textarea", { readonly: "", rows: 2, "aria-label": label }, text);
  const copy = button(`Copy the ${label}`, () => {
    field.select();
    // navigator.clipboard does not exist over plain http, which is how a laptop serves a room.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Now copy the selected text";
  });
  return [field, copy];
}

/** @param {string} link */
function qrCode(link) {
  const canvas = make("canvas", { role: "img", "aria-label": "QR code of the link to this view" });
  library(mlvizPage.libraries.qr).then(
    () => window.leanQr.generate(link).toCanvas(canvas, { off: [255, 255, 255], pad: 3 }),
    () => canvas.remove(),
  );
  return canvas;
}

/** @param {import("./stage.js").Stage} stage */
function saveButton({ view, player }) {
  if (!view || !player) return [];
  const failed = () => (save.textContent = "That did not load. Try again");
  const save = button("Save as HTML", () => saveAsHtml(view, player.clock.frames).catch(failed));
  save.title = "One file that plays and drags with no server and no network.";
  return [save];
}

/**
 * @param {() => Query} pause Stops the picture, and gives the query of what it shows.
 * @param {import("./stage.js").Stage} stage
 */
export function shareButton(pause, stage) {
  const menu = make("div", { class: "share", popover: "", role: "dialog", "aria-label": "Share" });
  const opener = make("button", { type: "button" }, "Share");
  opener.popoverTargetElement = menu;
  menu.onbeforetoggle = ({ newState }) => {
    if (newState !== "open") return;
    const query = pause();
    const link = here(query);
    const title = document.querySelector("h1")?.textContent;
    const size = { width: "100%", height: 600, style: "border: 0" };
    const tag = make("iframe", { src: here({ ...query, frame: "1" }), title, ...size }).outerHTML;
    const warning =
      "This address works on this computer only. Put the site on a web host to share it.";
    const uses = make(
      "div",
      { class: "stack" },
      ...copyable("link", link),
      ...copyable("<iframe> for a course page", tag),
      ...saveButton(stage),
      ...(LOCAL.includes(location.hostname) ? [make("p", { class: "caption" }, warning)] : []),
    );
    menu.replaceChildren(...(link.length <= LONGEST_SCANNABLE_LINK ? [qrCode(link)] : []), uses);
  };
  // The picture's keys would take it away from the link.
  addEventListener("mlviz-paint", () => {
    if (!menu.matches(":popover-open")) return;
    if (menu.querySelector("textarea")?.value !== here(pause())) menu.hidePopover();
  });
  return [opener, menu];
}
