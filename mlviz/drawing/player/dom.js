// Builds elements. Text only ever goes in as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | null | undefined>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @param {Node} node
 * @param {unknown} value
 */
export function write(node, value) {
  const text = String(value ?? "");
  if (node.firstChild?.nodeType !== Node.TEXT_NODE) node.textContent = text;
  else if (node.firstChild.nodeValue !== text) node.firstChild.nodeValue = text;
}

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  reset: "M5 5h2.5v14H5zM19 5v14L9 12z",
  back: "M15 5l1.7 1.7L11.4 12l5.3 5.3L15 19l-7-7z",
  forward: "M9 5L7.3 6.7l5.3 5.3-5.3 5.3L9 19l7-7z",
  save: "M11 4h2v8l3-3 1.4 1.4L12 15.8l-5.4-5.4L8 9l3 3zM5 18h14v2H5z",
};

/**
 * @param {HTMLElement} element
 * @param {string} label
 * @param {keyof typeof ICONS} icon
 */
export function setIcon(element, label, icon) {
  if (element.ariaLabel === label) return;
  element.ariaLabel = element.title = label;
  element.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {keyof typeof ICONS} [icon]
 */
export function button(label, action, icon) {
  const element = make("button", { type: "button" }, label);
  element.onclick = action;
  if (icon) setIcon(element, label, icon);
  return element;
}

/**
 * @param {number} width
 * @param {number} height
 * @param {HTMLCanvasElement} canvas
 */
export function surface(width, height, canvas = document.createElement("canvas")) {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}
