// The buttons beside a page's heading.

import { button, make } from "../../drawing/player/dom.js";
import { shareButton } from "./share.js";

/** site.css shows each button where its class says. @param {string} label @param {string} shown @param {() => void} action */
const tool = (label, shown, action) => Object.assign(button(label, action), { className: shown });

/** @param {import("./page.js").Page} page */
export function addTools(page) {
  const { presenter, visit } = page;
  const { lesson, root, before, after } = mlvizPage;
  let leftAt = "1";
  const openLab = () => {
    leftAt = visit.place.step?.id ?? leftAt;
    page.goTo(null);
  };
  const turn = (/** @type {Neighbour} */ { lab }) => location.assign(`${root}${lab}?present=1`);
  const turners = {
    PageUp: tool("Previous", "if-presenting if-lab", () => turn(before)),
    PageDown: tool("Next", "if-presenting if-lab", () => turn(after)),
  };
  const ofLesson = [
    tool("Open the lab", "if-guided", openLab),
    tool("Take the tour", "if-lab", () => page.goTo(leftAt)),
    ...Object.values(turners),
  ];
  const tools = make(
    "div",
    { class: "tools" },
    ...(lesson ? ofLesson : []),
    tool("Present", "unless-presenting", () => presenter.enter()),
    tool("Exit", "if-presenting", () => presenter.leave()),
    ...shareButton(() => page.pause(), page.stage),
  );
  document.querySelector(".heading")?.append(tools);
  // A tour takes a clicker's keys for itself.
  addEventListener("keydown", (event) => {
    if ((event.key !== "PageUp" && event.key !== "PageDown") || !presenter.isOn || !lesson) return;
    event.preventDefault();
    turners[event.key].click();
  });
}
