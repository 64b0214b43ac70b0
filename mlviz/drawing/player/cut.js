// Leaves parts of a scene out, by their names, so that a tour can add them one at a time.

const MOST_ON_TOP = 4;

/** What a player shows of a scene. @param {Scene} scene @param {Cut} cut @returns {Spec} */
export function asColumn({ view }, { show, hide }) {
  return {
    kind: "Column",
    views: [trim(view, show.length ? show : null, hide) ?? view],
    sizes: [1],
  };
}

/**
 * Null if nothing is left. `shown` is null inside a view that shows as a whole.
 * @param {Spec} view
 * @param {string[] | null} shown
 * @param {string[]} hidden
 * @returns {Spec | null}
 */
function trim(view, shown, hidden) {
  if (hidden.includes(view.name)) return null;
  const wanted = shown?.includes(view.name) ? null : shown;
  // An empty group is a spacer, and stays.
  if (view.views?.length) return trimGroup(view, wanted, hidden);
  if (view.readouts) {
    const readouts = view.readouts.filter((/** @type {Spec} */ r) => trim(r, wanted, hidden));
    const columns = view.columns && Math.min(view.columns, readouts.length);
    return readouts.length ? { ...view, readouts, columns } : null;
  }
  if (wanted) return null;
  const kept = ["marks", "handles", "legend"]
    .filter((list) => view[list])
    .map((list) => [list, view[list].filter((/** @type {Spec} */ p) => !hidden.includes(p.name))]);
  return { ...view, ...Object.fromEntries(kept) };
}

/** @param {Spec} group @param {string[] | null} shown @param {string[]} hidden @returns {Spec | null} */
function trimGroup(group, shown, hidden) {
  /** @type {(Spec | null)[]} */
  const parts = group.views.map(
    (/** @type {Spec | null} */ part) => part && trim(part, shown, hidden),
  );
  const views = parts.filter(Boolean);
  const isCut = shown !== null && group.kind === "Row";
  if (
    isCut &&
    views.flatMap((view) => tiles(view) ?? []).length <= MOST_ON_TOP &&
    views.some(tiles) &&
    !views.every(tiles)
  )
    return withNumbersOnTop(group, parts);
  const sizes = group.sizes?.flatMap((/** @type {number} */ size, /** @type {number} */ i) => {
    // Numbers that have lost the plot beside them give its height to the others.
    const isBare = group.kind === "Column" && tiles(parts[i]) && !tiles(group.views[i]);
    return parts[i] ? [isBare ? 0 : size] : [];
  });
  const phone_columns = Math.min(group.phone_columns ?? 1, views.length);
  const isAlone = views.length === 1 && parts.length > 1;
  return views.length ? { ...group, views, sizes: isAlone ? null : sizes, phone_columns } : null;
}

/** The readouts of a view that holds nothing else. @param {Spec | null} view @returns {Spec[] | null} */
function tiles(view) {
  return view?.views?.every(tiles) ? view.views.flatMap(tiles) : (view?.readouts ?? null);
}

/** A number or two would leave their column nearly empty. @param {Spec} row @param {(Spec | null)[]} parts */
function withNumbersOnTop(row, parts) {
  const readouts = parts.flatMap((part) => tiles(part) ?? []);
  const rest = trimGroup(
    { ...row, views: parts.map((part) => (tiles(part) ? null : part)) },
    null,
    [],
  );
  return { kind: "Column", views: [{ kind: "Stats", readouts, columns: null }, rest] };
}
