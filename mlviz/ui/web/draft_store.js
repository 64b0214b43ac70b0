// The lecture that a lecturer is putting together. It is kept in their browser, and nowhere else.

export const KEY = "mlviz-lecture-1";
export const MOST_STEPS = 300;

const BLOCKED =
  "This browser cannot store your lecture. Its storage is full, or it is blocked for this site.";

/**
 * @typedef {object} DraftStep
 * @property {string} id
 * @property {string} title
 * @property {string} words
 * @property {string} notes
 * @property {string} view A lesson's link without its host, or "none" for words alone.
 * @property {string} about Which lesson and scene that is.
 * @property {string[]} show
 * @property {string[]} hide
 * @property {string[]} controls
 * @property {string[]} numbers The readouts that the words may quote.
 * @property {boolean} standIn Whether other data stands in for the lecturer's own.
 * @typedef {{title: string, steps: DraftStep[]}} Draft
 */

/** @param {Partial<DraftStep>} parts @returns {DraftStep} */
export function newStep(parts) {
  // crypto.randomUUID does not exist over plain http.
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const texts = { id, title: "", words: "", notes: "", view: "none", about: "" };
  const usual = { ...texts, show: [], hide: [], controls: [], numbers: [], standIn: false };
  const given = Object.entries(parts ?? {}).filter(
    ([name, value]) => value?.constructor === Reflect.get(usual, name)?.constructor,
  );
  return { ...usual, ...Object.fromEntries(given) };
}

/** Storage that is blocked, or holds something else, counts as empty. @returns {Draft} */
export function read() {
  try {
    const { title, steps } = JSON.parse(localStorage.getItem(KEY) ?? "");
    return { title: String(title ?? ""), steps: steps.map(newStep) };
  } catch {
    return { title: "", steps: [] };
  }
}

/**
 * Every change starts from what is stored at that moment, so it keeps what other tabs have done.
 * Throws an error with a message for the lecturer.
 * @param {(draft: Draft) => unknown} edit
 */
export function change(edit) {
  const draft = read();
  edit(draft);
  if (draft.steps.length > MOST_STEPS)
    throw new Error(`A lecture has at most ${MOST_STEPS} steps, and yours is full.`);
  try {
    localStorage.setItem(KEY, JSON.stringify(draft));
  } catch {
    throw new Error(BLOCKED);
  }
  return draft;
}
