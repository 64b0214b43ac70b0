// Running text, whose pieces can appear one by one, take a tint, or stand in boxes.

import { make, write } from "./dom.js";
import { TextView } from "./readouts.js";
import { each } from "./tensors.js";

export class Passage extends TextView {
  /** @param {Spec} spec */
  update(spec) {
    const { clock, theme } = this.host;
    this.reset(spec, spec.boxed ? "mlviz-passage mlviz-tokens" : "mlviz-passage");
    const spans = Array.from(clock.value(spec.pieces), () => make("span"));
    const sheet = make("div", { class: "mlviz-sheet", tabindex: 0 }, ...spans);
    sheet.style.setProperty("--lines", spec.lines);
    sheet.style.setProperty("--size", spec.size);
    this.element.replaceChildren(this.live(spec.title, { class: "mlviz-title" }), sheet);

    const color = theme.color(spec.color);
    /** @type {string[]} */
    const tints = [];
    this.onPaint(() => {
      const { pieces, upto, shade, chosen } = clock.now(spec);
      spans.forEach((span, i) => {
        const alpha = Math.round(130 * Math.min(1, each(shade, i)));
        // A line break has nothing to frame or tint, unless it gets a sign.
        write(span, pieces[i] === "\n" && (alpha || i === chosen) ? "↵\n" : pieces[i]);
        span.classList.toggle("mlviz-absent", !pieces[i]);
        span.classList.toggle("mlviz-later", i >= (upto ?? Infinity));
        span.classList.toggle("mlviz-chosen", i === chosen);
        const tint = alpha ? color + alpha.toString(16).padStart(2, "0") : "";
        if (tint !== tints[i]) span.style.backgroundColor = tints[i] = tint;
      });
      if (spans[chosen]) keepInView(sheet, spans[chosen]);
    });
  }
}

/** Scrolls a long text, and never the page. @param {HTMLElement} sheet @param {HTMLElement} piece */
function keepInView(sheet, { offsetTop, offsetHeight }) {
  const least = offsetTop + 1.5 * offsetHeight - sheet.clientHeight;
  if (sheet.scrollTop < least || sheet.scrollTop > offsetTop) sheet.scrollTop = least;
}
