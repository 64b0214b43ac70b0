// Chooses where an axis has its ticks, and what they say.

import { clamp } from "./tensors.js";

/** @typedef {[number, string][]} Ticks */

const PREFIXES = ["f", "p", "n", "μ", "m", "", "k", "M", "G", "T"];
const ONES = PREFIXES.indexOf("");

/**
 * @param {Pair} range In powers of ten on a logarithmic axis.
 * @param {boolean} log
 * @param {number} room How many ticks fit.
 * @returns {Ticks}
 */
export function ticksFor(range, log, room) {
  const [low, high] = range.toSorted((a, b) => a - b);
  if (!log) return evenTicks(low, high, room);
  return high - low < 0.7 ? evenTicks(10 ** low, 10 ** high, room) : logTicks(low, high, room);
}

/** Steps of 1, 2 or 5 times a power of ten. @param {number} low @param {number} high @param {number} room @returns {Ticks} */
function evenTicks(low, high, room) {
  const rough = (high - low) / clamp(Math.round(room) + 1, 3, 9);
  if (!(rough > 0 && rough < Infinity)) return [];
  const power = Math.floor(Math.log10(rough));
  const step = ([2, 5].find((digit) => digit * 10 ** power > rough) ?? 10) * 10 ** power;
  const [first, last] = [Math.ceil(low / step - 1e-9), Math.floor(high / step + 1e-9)];
  const largest = Math.max(-first, last) * step;
  return Array.from({ length: last - first + 1 }, (_, i) => {
    const value = (first + i) * step;
    return [value, label(value, largest)];
  });
}

/** All of an axis's labels share a prefix such as k, by its largest. @param {number} value @param {number} largest */
function label(value, largest) {
  const isPlain = !value || (largest >= 1e-3 && largest < 1e4);
  const thousands = isPlain ? 0 : Math.floor(Math.log10(largest) / 3 + 1e-9);
  const prefix = PREFIXES[ONES + thousands];
  const digits = Number((prefix ? value / 1000 ** thousands : value).toPrecision(13));
  const text = prefix === undefined ? digits.toExponential().replace("+", "") : digits + prefix;
  return text.replaceAll("-", "−");
}

/** @param {number} low @param {number} high @param {number} room @returns {Ticks} */
function logTicks(low, high, room) {
  const stride = Math.ceil((high - low) / Math.max(2, room));
  const digits = 3 * (high - low) <= room + 1 && low > -3 && high < 4 ? [1, 2, 5] : [1];
  /** @type {Ticks} */
  const ticks = [];
  for (let power = stride * Math.floor(low / stride); power <= high; power += stride) {
    const raised = [...String(power)].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻").join("");
    for (const digit of digits) {
      const value = Number(`${digit}e${power}`);
      ticks.push([value, Math.abs(power) > 3 ? `10${raised}` : String(value)]);
    }
  }
  return ticks;
}
