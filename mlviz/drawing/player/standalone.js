// Starts the player in a saved HTML file or a notebook.

import { runPlotly } from "./plotly.js";
import { Player } from "./player.js";
import { unpack } from "./wire.js";

const ROOMY = 900;
const PHONE = 560;

/**
 * @param {HTMLElement} parent
 * @param {{parcels: Record<string, string>, digest: string, frames: number[], plotly: string}} data
 */
export async function start(parent, { parcels, digest, frames, plotly }) {
  if (plotly) runPlotly(new Blob([decode(plotly)]).stream());
  /** @type {(name: string) => Promise<any>} */
  const open = (name) => unpack(decode(parcels[name]), open);
  fitCell();
  addEventListener("resize", fitCell);
  const player = new Player(parent);
  player.show(await open(digest), frames);
  matchMedia("(prefers-color-scheme: dark)").onchange = () => player.adapt();
}

/** @param {string} base64 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Shrinks the picture in a narrow notebook, where stacked panels would hide the numbers. */
function fitCell() {
  const frame = /** @type {HTMLElement | null} */ (window.frameElement);
  if (!frame?.dataset.mlvizZoom) return;
  const { width } = frame.getBoundingClientRect();
  const most = Number(frame.dataset.mlvizZoom);
  frame.style.zoom = (width < PHONE ? most : Math.min(most, width / ROOMY)).toFixed(2);
}
