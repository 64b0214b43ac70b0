// Keeps a copy of the visitor's own lecture in this tab, for lecture_state.py to ask for.
//
// The event "mlviz-present" on the window, with a lecture's Markdown as its detail, opens that lecture.

const KEY = "mlviz-open-lecture";

/** @type {Mount} */
let page;
/** The number of the message that is on its way, or 0. */
let serial = 0;
let copy = "";
/** It may have been told to go on while the server could not hear. @type {{wanted: string} | null} */
let tour = null;

addEventListener("mlviz-lecture", (event) => (tour = /** @type {CustomEvent} */ (event).detail));
addEventListener("popstate", () => (tour = null));
addEventListener("mlviz-present", (event) =>
  send({ text: /** @type {CustomEvent<string>} */ (event).detail }),
);

/** @param {{text: string} | {copy: string, step?: string}} message */
function send(message) {
  serial = Math.max(Date.now(), page.data.answered + 1);
  page.setStateValue("message", { ...message, serial });
}

/** @param {Mount} mount */
export default function (mount) {
  const { data } = (page = mount);
  try {
    if (data.copy && data.copy !== copy) {
      copy = data.copy;
      // If the new one does not fit, an older lecture must not come back in its place.
      sessionStorage.removeItem(KEY);
      sessionStorage.setItem(KEY, copy);
    }
    copy ||= sessionStorage.getItem(KEY) ?? "";
  } catch {
    // Where storage is blocked, the copy lasts until the page is loaded again.
  }
  if (serial && serial <= data.answered) {
    // Streamlit would send the whole lecture again with every step.
    serial = 0;
    mount.setStateValue("message", null);
  } else if (data.asks) send({ copy, step: tour?.wanted });
}
