// The link and its copy button. share.css hides the whole menu unless this link is marked as current.

/** @type {WeakMap<HTMLElement, () => void>} */
const cleanups = new WeakMap();

/** @param {Mount} mount */
export default function ({ data, parentElement }) {
  cleanups.get(parentElement)?.();
  const root = Object.assign(document.createElement("div"), { className: "mlviz-link" });
  const text = Object.assign(document.createElement("code"), { textContent: data.link });
  const copy = Object.assign(document.createElement("button"), { textContent: "Copy the link" });
  copy.onclick = () => {
    getSelection()?.selectAllChildren(text);
    // navigator.clipboard does not exist over plain http, which is how a laptop serves a room.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Now copy the selected link";
  };
  root.append(text, copy);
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
