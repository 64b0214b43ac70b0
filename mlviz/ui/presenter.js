// A clicker sends Page Up and Page Down. Streamlit's own shortcuts ignore them while a slider has the focus.

/** @type {Record<string, string>} */
const BUTTONS = { PageUp: "previous", PageDown: "next", Escape: "exit" };

/** @param {KeyboardEvent} event */
function press(event) {
  const button = document.querySelector(`.st-key-mlviz_${BUTTONS[event.key]} button`);
  const closesMenu =
    event.key === "Escape" && document.querySelector("[data-testid=stPopoverBody]");
  if (!(button instanceof HTMLElement) || closesMenu) return;
  event.preventDefault();
  button.click();
}

export default function () {
  addEventListener("keydown", press, true);
}
