// Saves the scene, as it looks now, as a PNG.

import { make, surface } from "./dom.js";

const SCALE = 2;
const MARGIN = 12;

/**
 * @param {HTMLElement} scene
 * @param {string} paper
 */
export async function savePicture(scene, paper) {
  const bounds = scene.getBoundingClientRect();
  const context = surface(
    SCALE * Math.ceil(bounds.width + 2 * MARGIN),
    SCALE * Math.ceil(bounds.height + 2 * MARGIN),
  );
  context.fillStyle = paper;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.scale(SCALE, SCALE);
  context.translate(MARGIN - bounds.left, MARGIN - bounds.top);

  // Plotly's pictures are fetched first, so that everything else is copied in one instant.
  const backdrops = new Map();
  for (const element of scene.querySelectorAll(".js-plotly-plot")) {
    if (element.closest("[hidden]")) continue;
    const options = { format: "png", scale: SCALE, width: null, height: null };
    const image = make("img", {
      src: await window.Plotly?.toImage(/** @type {HTMLElement} */ (element), options),
    });
    await image.decode();
    backdrops.set(element, image);
  }
  copy(scene, context, backdrops);
  context.canvas.toBlob((blob) => {
    if (!blob) return;
    const link = make("a", { href: URL.createObjectURL(blob), download: "mlviz.png" });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
  });
}

/**
 * @param {Element} element
 * @param {CanvasRenderingContext2D} context
 * @param {Map<Element, HTMLImageElement>} backdrops
 */
function copy(element, context, backdrops) {
  if (element.matches("[hidden], .mlviz-later, .mlviz-tools, .mlviz-zoom")) return;
  const { left, top, width, height } = element.getBoundingClientRect();
  const image = element instanceof HTMLCanvasElement ? element : backdrops.get(element);
  if (image) return context.drawImage(image, left, top, width, height);

  const style = getComputedStyle(element);
  context.fillStyle = style.backgroundColor;
  context.fillRect(left, top, width, height);
  context.fillStyle = style.borderLeftColor;
  context.fillRect(left, top, parseFloat(style.borderLeftWidth), height);
  for (const node of element.childNodes) {
    if (node instanceof Element) copy(node, context, backdrops);
    else copyText(node, style, context);
  }
}

/**
 * Word by word, so that lines break where they do on screen.
 * @param {Node} node
 * @param {CSSStyleDeclaration} style
 * @param {CanvasRenderingContext2D} context
 */
function copyText(node, style, context) {
  context.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  context.fillStyle = style.color;
  context.textAlign = "center";
  context.textBaseline = "middle";
  const range = new Range();
  for (const { 0: word, index } of (node.nodeValue ?? "").matchAll(/[^\s-]+-?|-/g)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const { left, top, width, height } = range.getBoundingClientRect();
    context.save();
    context.translate(left + width / 2, top + height / 2);
    if (style.writingMode.startsWith("vertical")) context.rotate(-Math.PI / 2);
    context.fillText(word, 0, 1);
    context.restore();
  }
}
