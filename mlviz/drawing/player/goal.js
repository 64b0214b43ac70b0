// Finds a scene's numbers by name, whether or not they are on show, and judges goals by them.

/**
 * For each name, a function that gives its text where the clock stands.
 * @param {Scene} scene
 * @param {import("./clock.js").Clock} clock
 */
export function readers(scene, clock) {
  /** @type {Map<string, () => unknown>} */
  const found = new Map();
  scene.axes.forEach(({ key, texts }, i) =>
    found.set(key, () => texts[Math.round(clock.frames[i])]),
  );
  /** @param {Spec} view */
  const visit = (view) => {
    (view.views ?? view.readouts)?.forEach(visit);
    if (view.kind === "Readout") found.set(view.name, () => clock.value(view.value));
    if (view.kind === "Caption") found.set(view.name, () => clock.value(view.text));
    if (view.kind !== "Table" || !view.names) return;
    /** @type {string[]} */
    const names = view.names.data ?? view.names.flat();
    const cells = () => clock.value(view.cells).data ?? clock.value(view.cells);
    names.forEach((name, i) => found.set(name, () => cells()[i]));
  };
  visit(scene.view);
  return found;
}

/** @param {string} text */
const number = (text) =>
  Number(
    text
      .replaceAll("−", "-")
      .replaceAll(",", "")
      .match(/-?\d*\.?\d+(e[-+]?\d+)?/)?.[0],
  );

/**
 * As `Condition.holds` in mlviz/course/tour.py.
 * @param {Condition} condition
 * @param {string} shown
 */
export function holds({ relation, value }, shown) {
  const [a, b] = [number(shown), number(value)];
  if (Number.isNaN(a + b)) return relation === "=" && shown === value;
  return { ">=": a >= b, "<=": a <= b, ">": a > b, "<": a < b }[relation] ?? a === b;
}
