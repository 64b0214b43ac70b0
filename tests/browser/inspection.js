// Runs in the page before the app does, and says what a person would find wrong with the screen.

(() => {
  const SLACK = 1.5; // pixels
  const QUIET_MS = 60;
  const SETTLING_MS = 300;
  const MOST_SQUEEZE = 0.8;
  const LATEX = /\$\$|\$[^\s$][^$]*\$|\\[a-zA-Z]{2,}|[_^]\{/;

  // Fades and slides only cost time here.
  const stillness = new CSSStyleSheet();
  stillness.replaceSync("* { transition-duration: 0s !important; animation-duration: 0s !important }");
  document.adoptedStyleSheets.push(stillness);

  // The server's messages tell when a click has been answered.
  const traffic = { messages: 0, last: 0 };
  window.WebSocket = class extends WebSocket {
    constructor(...options) {
      super(...options);
      this.addEventListener("message", () => {
        traffic.messages++;
        traffic.last = performance.now();
      });
    }
  };

  // A canvas forgets its text, so each call that paints some is noted, with the clip in force.
  const notes = new WeakMap();
  const noteOf = (canvas) => notes.get(canvas) ?? notes.set(canvas, { clips: [] }).get(canvas);
  const spies = {
    clearRect: (note) => (note.texts = []),
    save: (note) => note.clips.push(note.clip),
    restore: (note) => (note.clip = note.clips.pop()),
    rect: (note, context, ...box) => (note.rect = transformed(context, ...box)),
    clip: (note) => (note.clip = note.rect),
    // A moving picture copies its axes from a layer.
    drawImage: (note, _, layer) => note.texts?.push(...(notes.get(layer)?.texts ?? [])),
    fillText(note, context, text, x, y, most = Infinity) {
      if (!String(text).trim() || context.globalAlpha < 0.3) return;
      const ink = context.measureText(text);
      const squeeze = Math.min(1, most / ink.width);
      const box = transformed(
        context,
        x - squeeze * ink.actualBoundingBoxLeft,
        y - ink.actualBoundingBoxAscent,
        squeeze * (ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight),
        ink.actualBoundingBoxAscent + ink.actualBoundingBoxDescent,
      );
      (note.texts ??= []).push({ text: String(text), box, squeeze, clip: note.clip });
    },
  };
  for (const [name, spy] of Object.entries(spies)) {
    const original = CanvasRenderingContext2D.prototype[name];
    CanvasRenderingContext2D.prototype[name] = function (...values) {
      spy(noteOf(this.canvas), this, ...values);
      return original.apply(this, values);
    };
  }

  function transformed(context, x, y, width, height) {
    const matrix = context.getTransform();
    const a = matrix.transformPoint({ x, y });
    const b = matrix.transformPoint({ x: x + width, y: y + height });
    return new DOMRect(a.x, a.y, b.x - a.x, b.y - a.y);
  }

  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const quote = (text) => `“${text.trim().replace(/\s+/g, " ").slice(0, 60)}”`;
  const isShown = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !element.closest("[data-testid=stSidebar][data-collapsed=true], .katex-mathml");
  const sticksOutSideways = (box, frame) =>
    box.left < frame.left - SLACK || box.right > frame.right + SLACK;
  const sticksOutUpright = (box, frame) =>
    box.top < frame.top - SLACK || box.bottom > frame.bottom + SLACK;

  /** Each visible line of the page's text. A typeset formula counts as one piece. */
  function* pageTexts() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = new Range();
    while (walker.nextNode()) {
      const { currentNode: node } = walker;
      const element = node.parentElement;
      if (!node.data.trim() || element.closest(".katex, pre") || !isShown(element)) continue;
      // An accent's box covers the letter that it stands on.
      if (element.matches("mover > mo:last-child")) continue;
      // Text for screen readers alone sits in a box of one pixel.
      if (element.offsetWidth <= 1 && element.offsetHeight <= 1) continue;
      const style = getComputedStyle(element);
      // The line's box is taller than its letters.
      const tall = 0.75 * parseFloat(style.fontSize);
      range.selectNode(node);
      for (const { x, y, width, height } of range.getClientRects()) {
        const box = style.writingMode.startsWith("vertical")
          ? new DOMRect(x + (width - tall) / 2, y, tall, height)
          : new DOMRect(x, y + (height - tall) / 2, width, tall);
        if (width) yield { text: node.data, element, box };
      }
    }
    for (const element of all(".katex-html > *").filter(isShown)) {
      const { x, y, width, height } = element.getBoundingClientRect();
      const box = new DOMRect(x, y + height / 4, width, height / 2);
      yield { text: element.textContent, element, box, typeset: true };
    }
  }

  function* canvasTexts() {
    // Streamlit's data grid scrolls within its canvas, and paints over its text without clearing it.
    for (const element of all("canvas:not([data-testid=stDataFrame] *)").filter(isShown)) {
      const frame = element.getBoundingClientRect();
      const scale = frame.width / element.width;
      const onPage = ({ x, y, width, height }) =>
        new DOMRect(frame.x + scale * x, frame.y + scale * y, scale * width, scale * height);
      for (const { text, box, squeeze, clip } of noteOf(element).texts ?? [])
        yield { text, element, box: onPage(box), squeeze, clip: clip ? onPage(clip) : frame };
    }
  }

  /** Text that can be scrolled into view is not clipped. */
  function isClipped({ element, box, clip, squeeze }) {
    if (clip && (sticksOutSideways(box, clip) || sticksOutUpright(box, clip))) return true;
    if (squeeze < MOST_SQUEEZE) return true;
    let [sideways, upright] = [true, true];
    for (let node = element; node && (sideways || upright); node = node.parentElement) {
      const { overflowX, overflowY, display } = getComputedStyle(node);
      if (["inline", "contents"].includes(display) && !node.matches("svg")) continue;
      if (overflowX === "visible" && overflowY === "visible") continue;
      const frame = node.getBoundingClientRect();
      const start = { left: frame.left - node.scrollLeft, right: Infinity };
      if (sideways && scrolls(overflowX) && sticksOutSideways(box, start)) return true;
      sideways &&= !scrolls(overflowX);
      upright &&= !scrolls(overflowY);
      if (sideways && overflowX !== "visible" && sticksOutSideways(box, frame)) return true;
      if (upright && overflowY !== "visible" && sticksOutUpright(box, frame)) return true;
    }
    return false;
  }

  const scrolls = (overflow) => ["auto", "scroll"].includes(overflow);

  /** Bars that stay in place cover the page on purpose, as does whatever scrolls on its own. */
  function layerOf(element) {
    const { position, overflowY } = getComputedStyle(element);
    const scrolling = scrolls(overflowY) && element.scrollHeight > element.clientHeight + 4;
    const own = scrolling || ["fixed", "sticky"].includes(position) || element.matches("header");
    return own || !element.parentElement ? element : layerOf(element.parentElement);
  }

  function* overlaps(texts) {
    const sorted = texts.toSorted((a, b) => a.box.top - b.box.top);
    for (const [i, a] of sorted.entries()) {
      for (let j = i + 1; j < sorted.length && sorted[j].box.top < a.box.bottom - SLACK; j++) {
        const b = sorted[j];
        const shared = Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left);
        if (shared > SLACK && layerOf(a.element) === layerOf(b.element))
          yield `overlap: ${quote(a.text)} and ${quote(b.text)}`;
      }
    }
  }

  function* textFaults() {
    const texts = [...pageTexts(), ...canvasTexts()];
    for (const { text, element, typeset } of texts) {
      const raw = !typeset && !element.closest("code") && LATEX.test(text);
      if (raw || element.closest(".katex-error")) yield `raw LaTeX: ${quote(text)}`;
    }
    const clipped = new Set(texts.filter(isClipped));
    for (const { text } of clipped) yield `clipped: ${quote(text)}`;
    for (const field of all("input[role=combobox]").filter(isShown))
      if (field.scrollWidth > field.clientWidth + SLACK) yield `clipped: ${quote(field.value)}`;
    yield* overlaps(texts.filter((text) => !clipped.has(text)));
  }

  function* layoutFaults(mustFit) {
    for (const box of all(".mlviz-stat, .mlviz-column, .mlviz-axis")) {
      if (box.scrollWidth > box.clientWidth + 2 || box.scrollHeight > box.clientHeight + 4)
        yield `spills: ${box.className} ${quote(box.innerText)}`;
    }
    const page = document.querySelector("[data-testid=stMain]") ?? document.documentElement;
    const player = document.querySelector(".mlviz-player");
    if (Math.max(page.scrollWidth, player?.scrollWidth ?? 0) > page.clientWidth + SLACK)
      yield "spills: the page scrolls sideways";
    if (!player) return;
    const { bottom, height } = player.getBoundingClientRect();
    const hidden = Math.round(bottom + page.scrollTop - innerHeight);
    if (mustFit && hidden > height / 100) yield `below the fold: ${hidden} px of the picture`;
  }

  function faults(mustFit) {
    const exceptions = all("[data-testid=stException]").map((box) => box.innerText);
    return [
      ...exceptions.map((text) => `exception: ${text}`),
      ...textFaults(),
      ...layoutFaults(mustFit),
    ];
  }

  const frame = () => new Promise(requestAnimationFrame);
  const picture = (player) =>
    player.querySelector(".mlviz-column").innerText +
    all("canvas", player).map((canvas) => canvas.toDataURL());

  async function seek(scrubber, value) {
    scrubber.value = value;
    scrubber.dispatchEvent(new Event("input", { bubbles: true }));
    do {
      await frame();
      await frame();
    } while (document.querySelector(".mlviz-player[aria-busy=true]"));
  }

  /** Only what lasts is a fault: the page may be between two layouts. */
  async function lastingFaults(mustFit) {
    if (!faults(mustFit).length) return [];
    await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
    await frame();
    await frame();
    return faults(mustFit);
  }

  /** The faults at both ends of each scrubber, which is then put back. */
  async function faultsAtTheEnds(mustFit, mustMove) {
    const player = document.querySelector(".mlviz-player");
    const found = [];
    for (const scrubber of player ? all("input[type=range]", player) : []) {
      const opening = scrubber.value;
      const pictures = new Set();
      for (const end of ["0", scrubber.max]) {
        await seek(scrubber, end);
        if (end !== opening) found.push(...(await lastingFaults(mustFit)));
        if (mustMove) pictures.add(picture(player));
      }
      if (pictures.size === 1) found.push(`does not move: ${scrubber.ariaLabel}`);
      await seek(scrubber, opening);
      scrubber.dispatchEvent(new Event("change", { bubbles: true }));
    }
    return found;
  }

  window.inspection = {
    faults,
    faultsAtTheEnds,
    messages: () => traffic.messages,
    answered: (before) =>
      traffic.messages > before &&
      performance.now() - traffic.last > QUIET_MS &&
      document.fonts.status === "loaded",
  };
})();
