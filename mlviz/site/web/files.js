// Loads the files of blobs.py. Each is a script, since a page in a folder may not fetch.

import { make } from "../../drawing/player/dom.js";
import { inflate, unpack } from "../../drawing/player/wire.js";

const MOST_KEPT = 120;

/** @type {Map<string, string>} */
const arrived = new Map();
window.mlvizData = (digest, base64) => void arrived.set(digest, base64);

/** Keeps the latest answers, and none that failed. @template T @param {(key: string) => Promise<T>} work */
function remembering(work) {
  /** @type {Map<string, Promise<T>>} */
  const kept = new Map();
  return (/** @type {string} */ key) => {
    const answer = kept.get(key) ?? work(key);
    answer.catch(() => kept.delete(key));
    kept.delete(key);
    kept.set(key, answer);
    if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
    return answer;
  };
}

/** @param {string} path From the site's root. */
function run(path) {
  const script = make("script", { src: mlvizPage.root + path });
  document.head.append(script);
  return new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => reject(new Error(`${path} did not load`));
  }).finally(() => script.remove());
}

/** @param {string} digest */
export async function base64(digest) {
  await run(`data/${digest}.js`);
  const text = arrived.get(digest) ?? "";
  arrived.delete(digest);
  return text;
}

/** @param {string} digest */
async function bytes(digest) {
  const text = atob(await base64(digest));
  const content = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) content[i] = text.charCodeAt(i);
  return content;
}

export const library = remembering(run);

/** @type {(digest: string) => Promise<any>} */
export const parcel = remembering(async (digest) => unpack(await bytes(digest), parcel, putOff));

/** The arrays that a picture can do without at first. @type {Set<{parcel: string}>} */
const awaited = new Set();
/** @type {Map<string, Tensor>} */
const come = new Map();

/** @param {{parcel: string}} node */
function putOff(node) {
  if (come.has(node.parcel)) Object.assign(node, come.get(node.parcel));
  else awaited.add(node);
}

/** Says whether there were any. */
export async function loadTheRest() {
  const nodes = [...awaited];
  for (const node of nodes) {
    come.set(node.parcel, await parcel(node.parcel));
    putOff(node);
    awaited.delete(node);
  }
  return nodes.length > 0;
}

/** @type {(digest: string) => Promise<any>} */
export const json = remembering(async (digest) => {
  return JSON.parse(new TextDecoder().decode(await inflate(await bytes(digest))));
});

/** @param {string[]} files @returns {Promise<[BuiltView, Scene | null]>} */
export function view([own, picture]) {
  return Promise.all([json(own), picture ? parcel(picture) : null]);
}
