// Small helpers for flat arrays with a shape.

/**
 * A tensor from nested lists of numbers, in which null stands for nan.
 * @param {any[]} nested
 * @returns {Tensor}
 */
export function tensor(nested) {
  const shape = [];
  for (let level = nested; Array.isArray(level); level = level[0]) shape.push(level.length);
  return { data: nested.flat(Infinity).map((value) => value ?? NaN), shape };
}

/** @param {Tensor} values */
export const list = (values) => Array.from(values.data);

/**
 * @param {Each} values
 * @param {number} index
 */
export const each = (values, index) => (typeof values === "number" ? values : values.data[index]);

/**
 * @template T
 * @param {T | T[]} options
 * @param {number} index
 */
export const cycle = (options, index) =>
  Array.isArray(options) ? options[index % options.length] : options;

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/**
 * The index of the pixel pair nearest to a place and within reach of it, or -1.
 * @param {ArrayLike<number>} pixels
 * @param {Pair} place
 * @param {number} reach
 * @param {(index: number) => boolean} counts
 */
export function nearest(pixels, [x, y], reach = Infinity, counts = () => true) {
  let best = -1;
  let least = reach * reach;
  for (let i = 0; i < pixels.length / 2; i++) {
    const distance = (pixels[2 * i] - x) ** 2 + (pixels[2 * i + 1] - y) ** 2;
    if (distance < least && counts(i)) [best, least] = [i, distance];
  }
  return best;
}

/**
 * @param {Tensor} left
 * @param {Tensor} right
 * @returns {Tensor}
 */
export function multiply(
  { data: left, shape: [rows, inner] },
  { data: right, shape: [, columns] },
) {
  const data = new Float32Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    for (let k = 0; k < inner; k++) {
      for (let column = 0; column < columns; column++) {
        data[row * columns + column] += left[row * inner + k] * right[k * columns + column];
      }
    }
  }
  return { data, shape: [rows, columns] };
}
