// Keeps presenter mode and the browser's full screen in step, and listens to a clicker.

/** @type {Record<string, string>} */
const BUTTONS = { PageUp: "previous", PageDown: "next", Escape: "exit" };

let presenting = false;
/** What Present or the full screen last asked for, until the server has answered Present. @type {"enter" | "leave" | null} */
let pending = null;

/** @param {string} name @returns {HTMLElement | null} */
const button = (name) => document.querySelector(`.st-key-mlviz_${name} button`);

/** Streamlit's own shortcuts ignore a clicker's keys while a slider has the focus. @param {KeyboardEvent} event */
function press(event) {
  const target = button(BUTTONS[event.key]);
  const closesMenu =
    event.key === "Escape" && document.querySelector("[data-testid=stPopoverBody]");
  if (!target || closesMenu) return;
  event.preventDefault();
  target.click();
}

/** A browser grants the full screen only during a click. @param {MouseEvent} event */
function click({ target }) {
  if (!(target instanceof Element)) return;
  if (target.closest(".st-key-mlviz_exit button")) leaveFullScreen();
  if (!target.closest(".st-key-mlviz_present button")) return;
  pending = "enter";
  // An iPhone has no full screen, and an outer page may forbid it. The picture then fills the window.
  document.documentElement.requestFullscreen?.().catch(() => {});
}

function leaveFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
}

function followFullScreen() {
  if (document.fullscreenElement) return;
  if (pending) pending = "leave";
  button("exit")?.click();
}

function exitOnceShown() {
  if (button("exit")) button("exit")?.click();
  else if (presenting) requestAnimationFrame(exitOnceShown);
}

/** @param {Mount} mount */
export default function ({ data }) {
  if (presenting && !data) leaveFullScreen();
  presenting = data;
  if (presenting && pending === "leave") exitOnceShown();
  if (presenting) pending = null;
  addEventListener("keydown", press, true);
  addEventListener("click", click, true);
  document.addEventListener("fullscreenchange", followFullScreen);
}
