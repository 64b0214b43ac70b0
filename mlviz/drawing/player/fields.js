// Paints what covers an area: shading, grids of values and images.

import { surface } from "./dom.js";
import { levelLines } from "./levels.js";
import { inPixels, setPen } from "./paths.js";
import { clamp, list, tensor } from "./tensors.js";
import { bytes, colorAt, colorScale } from "./theme.js";

/**
 * @param {Brush} brush
 * @param {RampMark} mark
 */
export function paintRamp({ context, view, theme }, mark) {
  const { centre, slope, at } = inPixels(view, list(mark.theta));
  if (Number.isNaN(centre)) return;
  const scale = colorScale(mark.colors, theme);
  const [[low, high], values] = [list(mark.span), list(mark.values)];
  const last = values.length - 1;
  if (slope * view.box.width < 1e-3) {
    const index = Math.round(last * clamp((centre - low) / (high - low), 0, 1));
    context.fillStyle = colorAt(scale, values[index]);
  } else {
    // At least a pixel wide, or a very steep ramp would vanish.
    const [middle, half] = [(low + high) / 2, Math.max((high - low) / 2, slope)];
    const gradient = context.createLinearGradient(...at(middle - half), ...at(middle + half));
    values.forEach((value, i) => gradient.addColorStop(i / last, colorAt(scale, value)));
    context.fillStyle = gradient;
  }
  context.fillRect(view.box.left, view.box.top, view.box.width, view.box.height);
}

/**
 * @param {Brush} brush
 * @param {FieldMark} mark
 */
export function paintField(brush, mark) {
  const { data, shape } = mark.values;
  const image = new ImageData(shape[1], shape[0]);
  const target = new Uint32Array(image.data.buffer);
  if (mark.domain) {
    const scale = new Uint32Array(colorScale(mark.colors, brush.theme).buffer);
    const [low, high] = list(mark.domain);
    const stretch = 255 / (high - low || 1e-9);
    for (let i = 0; i < data.length; i++) {
      target[i] = scale[Math.round(clamp((data[i] - low) * stretch, 0, 255))] ?? 0;
    }
  } else {
    const channels = Uint8Array.from(mark.colors.map(brush.theme.color).flatMap(bytes));
    const colors = new Uint32Array(channels.buffer);
    for (let i = 0; i < data.length; i++) target[i] = colors[data[i] % colors.length] ?? 0;
  }
  place(brush, image, mark);
  if (mark.level !== null) paintLevel(brush, mark, mark.level);
}

/**
 * @param {Brush} brush
 * @param {ImageMark} mark
 */
export function paintImage(brush, mark) {
  const { data, shape } = mark.pixels;
  const channels = shape[2] ?? 1;
  const stride = channels < 3 ? 0 : 1;
  const image = new ImageData(shape[1], shape[0]);
  const target = image.data;
  for (let from = 0, to = 0; from < data.length; from += channels, to += 4) {
    target[to] = data[from];
    target[to + 1] = data[from + stride];
    target[to + 2] = data[from + 2 * stride];
    target[to + 3] = channels === 4 ? data[from + 3] : 255;
  }
  place(brush, image, mark);
}

/**
 * The pixels of a grid's first and last corner.
 * @param {Projection} view
 * @param {Placed} mark
 * @param {number} width
 * @param {number} height
 */
function corners(view, mark, width, height) {
  const [x0, x1, y0, y1] = mark.extent ? list(mark.extent) : [0, width, 0, height];
  return view.project(
    tensor([
      [x0, y0],
      [x1, y1],
    ]),
  );
}

/** One scratch canvas for each size, since resizing a canvas is slow. @type {Map<number, HTMLCanvasElement>} */
const scratch = new Map();
const MOST_SIZES = 40;

/**
 * @param {Brush} brush
 * @param {ImageData} image
 * @param {Placed} mark
 */
function place({ context, view }, image, mark) {
  const { width, height } = image;
  if (scratch.size > MOST_SIZES) scratch.clear();
  const source = surface(width, height, scratch.get(width * 1e5 + height));
  scratch.set(width * 1e5 + height, source.canvas);
  source.putImageData(image, 0, 0);
  const [x0, y0, x1, y1] = corners(view, mark, width, height);
  context.save();
  context.globalAlpha = mark.opacity;
  // Shrinking without smoothing would drop rows of pixels.
  context.imageSmoothingEnabled =
    mark.smooth || Math.abs(x1 - x0) * context.getTransform().a < width;
  context.transform((x1 - x0) / width, 0, 0, (y1 - y0) / height, x0, y0);
  context.drawImage(source.canvas, 0, 0);
  context.restore();
}

/**
 * The line runs between the cells' centres.
 * @param {Brush} brush
 * @param {FieldMark} mark
 * @param {number} level
 */
function paintLevel(brush, mark, level) {
  const { context, view } = brush;
  const [height, width] = mark.values.shape;
  const [x0, y0, x1, y1] = corners(view, mark, width, height);
  const [cellX, cellY] = [(x1 - x0) / width, (y1 - y0) / height];
  context.beginPath();
  for (const line of levelLines(mark.values, level)) {
    for (let i = 0; i < line.length; i += 2) {
      const [x, y] = [x0 + (line[i] + 0.5) * cellX, y0 + (line[i + 1] + 0.5) * cellY];
      if (i) context.lineTo(x, y);
      else context.moveTo(x, y);
    }
  }
  setPen(brush, mark.level_color, clamp(view.box.width / 140, 1.5, 3));
  context.stroke();
}
