// A link may name a term, which then stands at the top.

import { make } from "../../drawing/player/dom.js";
import { runMenu } from "./menu.js";

runMenu();
const row = document.getElementById(new URLSearchParams(location.search).get("term") ?? "");
const top = /** @type {HTMLElement} */ (document.querySelector(".info"));
if (row instanceof HTMLTableRowElement) {
  const [term, meaning] = row.cells;
  top.append(make("strong", {}, term.textContent), `: ${meaning.textContent}`);
  top.hidden = false;
}
