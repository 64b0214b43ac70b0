// Writes the picture as one HTML file, by filling in an empty page of mlviz/drawing/standalone.py.

import { make } from "../../drawing/player/dom.js";
import { base64, json } from "./files.js";

/** @param {BuiltView} view @param {number[]} frames */
export async function saveAsHtml(view, frames) {
  const entries = view.parcels.map(async (digest) => [digest, await base64(digest)]);
  const parcels = Object.fromEntries(await Promise.all(entries));
  /** @type {string} */
  const empty = await json(mlvizPage.emptyPage);
  const page = empty.replace(/^const data = (.*);$/m, (_, data) => {
    const filled = { ...JSON.parse(data), parcels, digest: view.parcels[0], frames };
    if (!view.needsPlotly) filled.plotly = "";
    return `const data = ${JSON.stringify(filled).replaceAll("<", "\\u003c")};`;
  });
  const href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  make("a", { href, download: `${view.slug}.html` }).click();
}
