// Starts the player in a saved HTML file or a notebook.

import { Player } from "./player.js";
import { unpack } from "./wire.js";

/**
 * @param {HTMLElement} parent
 * @param {{parcels: Record<string, string>, digest: string, frames: number[]}} data
 */
export async function start(parent, { parcels, digest, frames }) {
  /** @type {(name: string) => Promise<any>} */
  const open = (name) =>
    unpack(
      Uint8Array.from(atob(parcels[name]), (c) => c.charCodeAt(0)),
      open,
    );
  const player = new Player(parent);
  player.show(await open(digest), frames);
  matchMedia("(prefers-color-scheme: dark)").onchange = () => player.adapt();
}
