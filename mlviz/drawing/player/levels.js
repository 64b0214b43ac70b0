// Finds the lines along which a grid's values equal a level, by marching squares.

/**
 * Each line is a flat list of columns and rows. A loop ends where it began.
 * @param {Tensor} grid
 * @param {number} level
 */
export function levelLines(grid, level) {
  const { data, shape } = grid;
  const columns = shape[1];
  const next = crossings(grid, level);
  const reached = new Set(next.values());
  const firsts = [...next.keys()].filter((edge) => !reached.has(edge));
  const lines = [];
  // Lines with two ends go first, so that only loops are left.
  for (const first of [...firsts, ...reached]) {
    if (!next.has(first)) continue;
    const line = [];
    for (let edge = first; edge >= 0;) {
      const [at, isUpright] = [edge >> 1, edge & 1];
      const share = (level - data[at]) / (data[at + (isUpright ? columns : 1)] - data[at]);
      line.push(
        (at % columns) + (isUpright ? 0 : share),
        Math.floor(at / columns) + (isUpright ? share : 0),
      );
      const onward = next.get(edge) ?? -1;
      next.delete(edge);
      edge = onward;
    }
    lines.push(line);
  }
  return lines;
}

/**
 * For each edge by which a line enters a cell, the edge by which it leaves. The edge from value `i`
 * along its row has the number 2i, and the one along its column 2i + 1.
 * @param {Tensor} grid
 * @param {number} level
 */
function crossings({ data, shape: [rows, columns] }, level) {
  /** @type {Map<number, number>} */
  const next = new Map();
  for (let row = 0; row + 1 < rows; row++) {
    for (let at = row * columns, end = at + columns - 1; at < end; at++) {
      const above = data[at] >= level;
      const isFlat = data[at + 1] >= level === above && data[at + columns] >= level === above;
      if (isFlat && data[at + columns + 1] >= level === above) continue;
      const corners = [data[at], data[at + 1], data[at + columns + 1], data[at + columns]];
      const middle = (corners[0] + corners[1] + corners[2] + corners[3]) / 4;
      if (Number.isNaN(middle)) continue;
      const edges = [2 * at, 2 * at + 3, 2 * (at + columns), 2 * at + 1];
      // In a saddle, the middle decides which two corners are joined.
      const turn = middle >= level ? 1 : 3;
      for (let from = 0; from < 4; from++) {
        if (corners[from] < level || corners[(from + 1) % 4] >= level) continue;
        let to = from;
        while (corners[to] >= level || corners[(to + 1) % 4] < level) to = (to + turn) % 4;
        next.set(edges[from], edges[to]);
      }
    }
  }
  return next;
}
