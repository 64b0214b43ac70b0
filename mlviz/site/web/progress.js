// How far the student has come, stored in their browser as the app stores it.

export const OPENED = 1;
export const ANSWERED = 2;

/** Where storage is blocked or damaged, the student starts afresh. @param {string} key */
function read(key) {
  try {
    return Object(JSON.parse(localStorage.getItem(key) ?? "{}"));
  } catch {
    return {};
  }
}

/** @param {string} key @param {object} value */
function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The lesson works without.
  }
}

/** @returns {Record<string, number>} */
export const levels = () => read("mlviz-progress");

/** @returns {{lesson?: string, step?: string}} */
export const lastPlace = () => read("mlviz-place");

/** @param {string | null} lesson @param {number} level */
export function reach(lesson, level) {
  if (lesson && !(levels()[lesson] >= level))
    write("mlviz-progress", { ...levels(), [lesson]: level });
}

/** @param {string | null} lesson @param {string} step */
export function notePlace(lesson, step) {
  if (lesson) write("mlviz-place", { lesson, step });
}
