// Writes a collected lecture in the format that course/sections.py reads.

/**
 * @typedef {import("./draft_store.js").Draft} Draft
 * @typedef {import("./draft_store.js").DraftStep} DraftStep
 */

const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/;
const HEADING = /^( {0,3})(#{1,2}(?:\s|$)|##\p{L})/u;
const FIELD = /^[A-Za-z]{2,12} ?:/;
// Word processors and PDFs leave these in pasted text.
const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f]/g;

/** @param {Draft} draft */
export const titleOf = (draft) => oneLine(draft.title) || "My lecture";

/**
 * The file, and the line on which each step begins.
 * @param {Draft} draft
 */
export function asFile(draft) {
  const lines = [`# ${titleOf(draft)}`, ""];
  const starts = draft.steps.map((step, index) => {
    const start = lines.length + 1;
    for (const line of stepLines(step, index + 1)) lines.push(line);
    return start;
  });
  return { text: lines.join("\n"), starts };
}

/** @param {DraftStep} step @param {number} number */
function stepLines(step, number) {
  const named = /** @type {const} */ (["show", "hide", "controls"])
    .filter((field) => step[field].length)
    .map((field) => `${field}: ${step[field].join(", ")}`);
  // Four spaces keep any line of the notes from being a heading or the start of code.
  const notes = linesOf(step.notes).map((line, index) =>
    (index ? `    ${line}` : `notes: ${line}`).trimEnd(),
  );
  return [
    [`## ${oneLine(step.title) || `Step ${number}`}`],
    [`view: ${step.view}`, ...named],
    wordLines(step.words),
    notes,
  ].flatMap((part) => (part.length ? [...part, ""] : []));
}

/** Words stay in their step, even where they look like a heading or a field. @param {string} words */
function wordLines(words) {
  let fence = "";
  const lines = linesOf(words).map((line) => {
    const found = line.match(FENCE)?.[1] ?? "";
    if (!fence && !found) return line.replace(HEADING, "$1\\$2").replace(FIELD, " $&");
    if (!fence) fence = found;
    else if (found.startsWith(fence) && line.trim() === found) fence = "";
    return line;
  });
  return fence ? [...lines, fence] : lines;
}

/** @param {string} text */
function linesOf(text) {
  const clean = text.replace(CONTROL, " ").trim();
  return clean ? clean.split("\n") : [];
}

/** @param {string} text */
const oneLine = (text) => linesOf(text).join(" ");
