// Finds the built view that answers a query, as index.py describes.

/** "0.50" and "0.5" are one value. @param {string | null} text */
const plain = (text) =>
  text?.trim() && Number.isFinite(Number(text)) ? String(Number(text)) : text;

/** @param {Group} group @param {Query} query */
function signature({ defaults }, query) {
  const changed = Object.keys(defaults).filter(
    (key) => Object.hasOwn(query, key) && plain(query[key]) !== plain(defaults[key]),
  );
  return JSON.stringify(changed.map((key) => [key, plain(query[key])]));
}

export class Index {
  #groups;

  /** @param {Group[]} groups */
  constructor(groups) {
    this.#groups = groups.map((group) => ({
      ...group,
      files: new Map(group.views.map((view) => [signature(group, view.changed), view.files])),
    }));
  }

  /** @param {string} stretch Empty in the lab. @param {Query} query */
  find(stretch, query) {
    const namesCloud = mlvizPage.cloudKeys.some((key) => key in query);
    for (const group of this.#groups) {
      if (group.stretch !== stretch) continue;
      const wanted = namesCloud ? query : { ...group.suggested, ...query };
      const files = group.files.get(signature(group, wanted));
      if (files) return { files, asked: Object.keys(group.defaults), suggested: group.suggested };
    }
    return null;
  }
}
