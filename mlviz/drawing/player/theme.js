// Follows the page's text size and its light or dark theme.

import { clamp } from "./tensors.js";
import palette from "./palette.js";

const BASE_SIZE = 14;

/**
 * @param {HTMLElement} root
 * @returns {Theme}
 */
export function readTheme(root) {
  const around = getComputedStyle(root.parentElement ?? root);
  const dark = Number(around.color.match(/\d+/)?.[0]) > 128;
  /** @param {string} light */
  const color = (light) => {
    const hue = light.slice(0, 7);
    return dark && Object.hasOwn(palette.dark, hue) ? palette.dark[hue] + light.slice(7) : light;
  };
  for (const [name, light] of Object.entries(palette)) {
    if (typeof light === "string") root.style.setProperty(`--${name}`, color(light));
  }
  const { fontSize, fontFamily } = getComputedStyle(root);
  const size = parseFloat(fontSize);
  return { dark, color, size, unit: size / BASE_SIZE, font: fontFamily };
}

/**
 * The four bytes of "#rrggbb" or "#rrggbbaa".
 * @param {string} hex
 */
export const bytes = (hex) => [1, 3, 5, 7].map((at) => parseInt(hex.slice(at, at + 2) || "ff", 16));

/** @type {Map<string, Uint8ClampedArray>} */
const scales = new Map();

/**
 * 256 RGBA entries that run through `colors`.
 * @param {string[]} colors
 * @param {Theme} theme
 */
export function colorScale(colors, theme) {
  const themed = colors.map(theme.color);
  let scale = scales.get(themed.join());
  if (!scale) {
    const stops = themed.map(bytes);
    scale = new Uint8ClampedArray(1024);
    for (let i = 0; i < 256; i++) {
      const place = (i / 255) * (stops.length - 1);
      const [low, high] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
      // Weighting by alpha lets a colour fade out without passing through its neighbour's hue.
      const [a, b] = [low[3] * (1 - (place % 1)), high[3] * (place % 1)];
      for (let c = 0; c < 3; c++) scale[4 * i + c] = (a * low[c] + b * high[c]) / (a + b);
      scale[4 * i + 3] = a + b;
    }
    scales.set(themed.join(), scale);
  }
  return scale;
}

/**
 * The CSS colour at `share`, from 0 to 1, of a scale.
 * @param {Uint8ClampedArray} scale
 * @param {number} share
 */
export function colorAt(scale, share) {
  const at = 4 * Math.round(255 * clamp(share, 0, 1));
  return `rgba(${scale[at]},${scale[at + 1]},${scale[at + 2]},${scale[at + 3] / 255})`;
}
