// The views that are real text: numbers, captions and tables.

import { button, make, write } from "./dom.js";
import { cycle } from "./tensors.js";

/** @param {PointerEvent} event */
const byFinger = (event) => event.pointerType === "touch";

export class TextView {
  element = make("div");
  kind = "";
  /** @type {(() => void)[]} */
  #writers = [];

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /**
   * @param {Spec} spec
   * @param {string} className
   */
  reset(spec, className) {
    this.kind = spec.kind;
    this.element.className = className;
    this.#writers = [];
  }

  /** @param {() => void} writer */
  onPaint(writer) {
    this.#writers.push(writer);
    writer();
  }

  /**
   * An element that shows `text` as it moves.
   * @param {unknown} text
   * @param {Record<string, string>} attributes
   */
  live(text, attributes) {
    const element = make("div", attributes);
    this.onPaint(() => write(element, this.host.clock.value(text)));
    return element;
  }

  paint() {
    for (const writer of this.#writers) writer();
  }

  layout() {}

  dispose() {}
}

export class Stats extends TextView {
  /** @param {Spec} spec */
  update(spec) {
    this.reset(spec, "mlviz-stats");
    this.element.style.setProperty("--columns", spec.columns ?? spec.readouts.length);
    const tiles = spec.readouts.map(
      (/** @type {Spec} */ { name, label, value, detail, color, lead }) => {
        const figures = make(
          "div",
          { class: "mlviz-figures" },
          this.live(value, { class: "mlviz-value", "data-readout": name }),
        );
        if (detail !== null)
          figures.append(this.live(detail, { class: "mlviz-detail", "data-detail": name }));
        const caption = make("div", { class: "mlviz-label", title: label }, label);
        const tile = make(
          "div",
          { class: lead ? "mlviz-stat mlviz-lead" : "mlviz-stat" },
          caption,
          figures,
        );
        if (color) tile.style.borderLeftColor = this.host.theme.color(color);
        return tile;
      },
    );
    this.element.replaceChildren(...tiles);
  }
}

export class Caption extends TextView {
  /** @param {Spec} spec */
  update(spec) {
    this.reset(spec, `mlviz-caption mlviz-${spec.style}`);
    // The longest text, unseen, holds the room so that the plots do not jump as the caption changes.
    /** @type {string[]} */
    const texts = spec.text.moving?.data ?? [];
    const longest = texts.reduce((best, text) => (text.length > best.length ? text : best), "");
    this.element.dataset.longest = longest;
    this.element.replaceChildren(this.live(spec.text, { "data-readout": spec.name }));
  }
}

export class Table extends TextView {
  /** @param {Spec} spec */
  update(spec) {
    const { clock, theme, report } = this.host;
    const width = spec.columns.length;
    const focused = [...this.element.querySelectorAll("button")].findIndex((b) =>
      b.matches(":focus"),
    );
    const dense = spec.compact || width > 6 || spec.rows.length > 6;
    this.reset(spec, dense ? "mlviz-table mlviz-dense" : "mlviz-table");

    /** @type {{cell: HTMLElement, value: HTMLElement, unit: HTMLElement}[]} */
    const cells = [];
    /** @type {(row: number, column: number) => HTMLElement} */
    const makeCell = (row, column) => {
      const value = make("span", { "data-readout": spec.names?.[row][column] });
      const unit = make("span", { class: "mlviz-unit" });
      const tag = spec.tags ? [make("small", {}, spec.tags[row][column])] : [];
      const content = spec.units ? [value, unit, ...tag] : [...tag, value];
      const cell = make("td", {}, ...content);
      if (spec.lights) this.#lightOnPointing(cell, row * width + column);
      if (spec.click && report) {
        const chooser = button("", () =>
          report({ name: spec.click, points: [[row, column]], picked: [] }),
        );
        chooser.title = `${spec.row_title} ${spec.rows[row]}, ${spec.column_title} ${spec.columns[column]}`;
        chooser.append(...content);
        cell.append(chooser);
      }
      cells.push({ cell, value, unit });
      return cell;
    };
    /** @type {(text: string, scope: string) => HTMLElement} */
    const heading = (text, scope) =>
      make(text ? "th" : "td", text ? { scope, title: text } : { class: "mlviz-corner" }, text);
    /** @type {string[][]} */
    const [rows, columns] = [spec.rows, spec.columns];
    const table = make(
      "table",
      {},
      make("tr", {}, heading("", "col"), ...columns.map((text) => heading(text, "col"))),
      ...rows.map((text, row) =>
        make("tr", {}, heading(text, "row"), ...columns.map((_, column) => makeCell(row, column))),
      ),
    );
    const grid = make("div", { class: "mlviz-grid" }, table);
    if (spec.column_title) grid.append(make("div", { class: "mlviz-across" }, spec.column_title));
    if (spec.row_title) grid.append(make("div", { class: "mlviz-down" }, spec.row_title));
    this.element.replaceChildren(this.live(spec.title, { class: "mlviz-title" }), grid);
    this.element.style.setProperty("--columns", width);
    this.element.querySelectorAll("button")[focused]?.focus();

    const colors = clock.value(spec.colors);
    this.onPaint(() => {
      const nodes = [spec.cells, spec.units, spec.shade, spec.chosen];
      const [values, units, shade, chosen] = nodes.map((node) => clock.value(node));
      cells.forEach(({ cell, value, unit }, i) => {
        if (units) write(unit, units[i]);
        cell.classList.toggle("mlviz-lit", spec.lights && this.host.lit === i);
        write(value, (values.data ?? values)[i]);
        const alpha = Math.round(8 + 100 * Math.min(1, shade?.data[i] || 0))
          .toString(16)
          .padStart(2, "0");
        if (shade) cell.style.backgroundColor = theme.color(cycle(colors, i)) + alpha;
        cell.classList.toggle(
          "mlviz-chosen",
          Boolean(chosen) && chosen.data[0] * width + chosen.data[1] === i,
        );
      });
    });
  }

  /**
   * A mouse or the keyboard lights a cell while it is there. A tap lights it until the next tap.
   * @param {HTMLElement} cell
   * @param {number} index
   */
  #lightOnPointing(cell, index) {
    const { host } = this;
    const light = (/** @type {boolean} */ on) => {
      if (on) host.lit = index;
      else if (host.lit === index) host.lit = -1;
      host.repaint();
    };
    cell.tabIndex = 0;
    cell.addEventListener("pointerenter", (event) => byFinger(event) || light(true));
    cell.addEventListener("pointerleave", (event) => byFinger(event) || light(false));
    cell.addEventListener("pointerup", (event) => byFinger(event) && light(host.lit !== index));
    cell.addEventListener("focus", () => cell.matches(":focus-visible") && light(true));
    cell.addEventListener("blur", () => light(false));
  }
}
