// One widget for each kind of setting. A widget always shows the value that the picture has.

import { button, make } from "../../drawing/player/dom.js";
import { inline } from "./words.js";

const NEEDS_APP = "needs the app";
const NEIGHBOURS = 2;
const FEW = 6;

let count = 0;

/** @implements {ItemView} */
class Control {
  id = `control-${count++}`;
  label = make("label", { for: this.id, id: `${this.id}-label` });
  head = make("div", { class: "head" }, this.label);
  element = make("div", { class: "control" }, this.head);
  /** @type {Option[]} */
  options = [];
  #help = make("div", { class: "caption", hidden: "" });
  #explain = button("?", () => {
    this.#help.hidden = !this.#help.hidden;
    this.#explain.ariaExpanded = String(!this.#help.hidden);
  });

  /** @param {ItemHost} host */
  constructor(host) {
    this.host = host;
    this.head.append(this.#explain);
    this.element.append(this.#help);
    for (const type of ["pointerenter", "focusin"])
      this.element.addEventListener(type, () => host.ahead.expect(() => this.#near(1)));
  }

  get chosen() {
    return this.options.findIndex(({ chosen }) => chosen);
  }

  /** @param {Item} item */
  update(item) {
    this.options = item.options;
    this.element.dataset.name = item.name ?? "";
    this.label.replaceChildren(inline(item.label));
    this.head.hidden = item.hidesLabel;
    this.#help.innerHTML = item.help;
    this.#explain.hidden = !item.help;
    this.#explain.ariaLabel = `Explain ${this.label.textContent}`;
    this.element.inert = item.disabled;
  }

  /** @param {number} place */
  choose(place) {
    this.host.ask(this.options[place].change, this.element);
  }

  /** @param {number} place */
  lacks(place) {
    return this.host.isBuilt(this.options[place].change) === false;
  }

  mark() {
    if (!this.element.checkVisibility()) return;
    const isShort = this.options.filter((_, i) => !this.lacks(i)).length <= FEW;
    for (const change of this.#near(isShort ? FEW : NEIGHBOURS)) this.host.prefetch(change);
  }

  /** The changes to the nearest values that were built. @param {number} count On each side. */
  #near(count) {
    if (!this.element.isConnected) return [];
    return [1, -1].flatMap((by) => {
      const found = [];
      for (let i = this.chosen + by; i in this.options && found.length < count; i += by)
        if (!this.lacks(i)) found.push(this.options[i].change);
      return found;
    });
  }
}

/** It comes to rest only on values that were built, and says so when that is not where it was left. */
class Slider extends Control {
  #value = make("output");
  #input = make("input", { type: "range", id: this.id });
  #wanted = -1;
  #isHeld = false;

  /** @param {ItemHost} host */
  constructor(host) {
    super(host);
    this.head.append(this.#value);
    this.element.append(this.#input);
    this.#input.onpointerdown = () => (this.#isHeld = true);
    this.#input.onkeydown = () => void (this.#isHeld = false);
    this.#input.oninput = () => this.#slide();
    this.#input.onpointerup = this.#input.onkeyup = () => setTimeout(() => this.#release());
  }

  /** @param {Item} item */
  update(item) {
    super.update(item);
    this.#input.max = String(this.options.length - 1);
    this.#rest(this.chosen);
    this.#value.textContent = this.#input.ariaValueText = this.options[this.chosen].label;
  }

  #slide() {
    const wanted = (this.#wanted = this.#input.valueAsNumber);
    const onward = (/** @type {number} */ i) => (i - this.chosen) * (wanted - this.chosen) > 0;
    const built = [...this.options.keys()].filter((i) => i === this.chosen || !this.lacks(i));
    // A key moves by one notch, which would never get past a gap.
    const offered = this.#isHeld || !built.some(onward) ? built : built.filter(onward);
    const [place] = offered.toSorted((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
    this.#rest(place);
    this.choose(place);
  }

  #release() {
    const wanted = this.#wanted;
    this.#wanted = -1;
    if (wanted in this.options && this.lacks(wanted)) this.choose(wanted);
  }

  /** @param {number} place */
  #rest(place) {
    this.#input.value = String(place);
  }
}

class Menu extends Control {
  #select = make("select", { id: this.id });

  /** @param {ItemHost} host */
  constructor(host) {
    super(host);
    this.element.append(this.#select);
    this.#select.onchange = () => this.choose(this.#select.selectedIndex);
  }

  /** @param {Item} item */
  update(item) {
    super.update(item);
    this.#select.replaceChildren(...this.options.map(({ label }) => make("option", {}, label)));
    this.#select.selectedIndex = this.chosen;
    this.#select.ariaLabel = this.label.textContent;
  }

  mark() {
    super.mark();
    this.options.forEach(({ label, chosen }, i) => {
      this.#select.options[i].text = !chosen && this.lacks(i) ? `${label} (${NEEDS_APP})` : label;
    });
  }
}

/** For one choice or for several. */
class Buttons extends Control {
  #row = make("div", { class: "choices", role: "group", "aria-labelledby": this.label.id });

  /** @param {ItemHost} host */
  constructor(host) {
    super(host);
    this.element.append(this.#row);
  }

  /** @param {Item} item */
  update(item) {
    super.update(item);
    if (this.#row.children.length !== this.options.length)
      this.#row.replaceChildren(...this.options.map((_, i) => button("", () => this.choose(i))));
    this.options.forEach(({ label, chosen }, i) => {
      Object.assign(this.#row.children[i], { textContent: label, ariaPressed: String(chosen) });
    });
  }

  mark() {
    super.mark();
    [...this.#row.querySelectorAll("button")].forEach((choice, i) => {
      choice.title = this.lacks(i) ? `This ${NEEDS_APP}` : "";
    });
  }
}

class Toggle extends Control {
  #input = make("input", { type: "checkbox", role: "switch", id: this.id });

  /** @param {ItemHost} host */
  constructor(host) {
    super(host);
    this.head.prepend(this.#input);
    this.#input.onchange = () => this.choose(Number(this.#input.checked));
  }

  /** @param {Item} item */
  update(item) {
    super.update(item);
    this.#input.checked = this.chosen === 1;
  }
}

/** Free text, or a whole number, which may have more values than any site could hold. */
class Typed extends Control {
  #input = make("input", { id: this.id });
  #name = "";

  /** @param {ItemHost} host */
  constructor(host) {
    super(host);
    this.element.append(this.#input);
    this.#input.onchange = () => {
      const place = this.options.findIndex(({ label }) => label === this.#input.value);
      if (place >= 0) this.choose(place);
      else host.ask({ values: { [this.#name]: this.#input.value } }, this.element);
    };
  }

  /** @param {Item} item */
  update(item) {
    super.update(item);
    this.#name = item.name ?? "";
    const kind = item.widget === "number" ? { type: "number", min: item.low, max: item.high } : {};
    Object.assign(this.#input, kind, { value: item.text });
  }
}

/** @type {Record<string, new (host: ItemHost) => ItemView>} */
export const WIDGETS = {
  slider: Slider,
  menu: Menu,
  one: Buttons,
  several: Buttons,
  toggle: Toggle,
  number: Typed,
  words: Typed,
};
