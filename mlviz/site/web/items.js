// Draws the items of items.py. An item keeps its element from view to view, and so the focus.

import { button, make } from "../../drawing/player/dom.js";
import { onSite } from "./address.js";
import { WIDGETS } from "./controls.js";
import { inline } from "./words.js";

export class Items {
  /** @type {Map<string, ItemView>} */
  #views = new Map();

  /** @param {HTMLElement} element @param {ItemHost} host */
  constructor(element, host) {
    this.element = element;
    this.host = host;
  }

  /** @param {Item[]} items */
  draw(items) {
    const before = this.#views;
    this.#views = new Map();
    for (const item of items) {
      let key = `${item.widget ?? item.kind} ${item.name}`;
      while (this.#views.has(key)) key += "'";
      const view =
        before.get(key) ??
        (item.widget ? new WIDGETS[item.widget](this.host) : KINDS[item.kind](this.host));
      view.update(item);
      this.#views.set(key, view);
    }
    const wanted = [...this.#views.values()].map(({ element }) => element);
    for (const child of [...this.element.children])
      if (!wanted.includes(/** @type {HTMLElement} */ (child))) child.remove();
    wanted.forEach((element, i) => {
      const there = this.element.children[i] ?? null;
      if (there !== element) this.element.insertBefore(element, there);
    });
  }

  mark() {
    for (const view of this.#views.values()) view.mark?.();
  }
}

/** @param {ItemHost} host @param {string} name @returns {ItemView} */
function group(host, name) {
  const inside = new Items(make("div", { class: name }), host);
  return {
    element: inside.element,
    update({ items, widths }) {
      inside.draw(items);
      const tracks = widths?.map((/** @type {number} */ width) => `minmax(0, ${width}fr)`);
      if (tracks) inside.element.style.setProperty("--widths", tracks.join(" "));
    },
    mark: () => inside.mark(),
  };
}

/** @param {ItemHost} host @returns {ItemView} */
function fold(host) {
  const [summary, inside] = [make("summary"), group(host, "stack")];
  const element = make("details", { class: "fold" }, summary, inside.element);
  element.ontoggle = () => inside.mark?.();
  return {
    ...inside,
    element,
    update(item) {
      summary.replaceChildren(inline(item.label));
      inside.update(item);
    },
  };
}

/** @param {ItemHost} host @param {(item: Item, asker: HTMLElement) => void} act @returns {ItemView} */
function action(host, act) {
  /** @type {Item} */
  let now;
  const press = button("", () =>
    host.isStale(now)
      ? host.refuse(element, "From this position, that needs the app.")
      : act(now, element),
  );
  const element = make("div", { class: "action" }, press);
  return {
    element,
    update(item) {
      now = item;
      press.replaceChildren(inline(item.label));
      press.className = item.primary ? "primary" : item.kind === "app" ? "absent" : "";
      press.disabled = Boolean(item.disabled);
      press.title = inline(item.help ?? "").textContent;
    },
    mark() {
      if (!now.change || now.change.experiment || now.disabled) return;
      press.classList.toggle("absent", host.isBuilt(now.change) === false);
      if (element.checkVisibility()) host.prefetch(now.change);
    },
  };
}

/** @param {(item: Item) => [string, string]} describe Gives its class and its HTML. @returns {ItemView} */
function passage(describe) {
  const element = make("div");
  return {
    element,
    update(item) {
      const [className, innerHTML] = describe(item);
      Object.assign(element, { className, innerHTML });
    },
  };
}

/** @param {Item} sheet */
function table({ html, shown, rows, height }) {
  const rest = `<p class="caption">These are the first ${shown} of ${rows} rows. The app shows all.</p>`;
  return `<div tabindex="0" style="max-height: ${height}px">${html}</div>${shown < rows ? rest : ""}`;
}

/** @type {Record<string, (host: ItemHost) => ItemView>} */
const KINDS = {
  picture: (host) => ({ element: host.picture, update() {} }),
  text: () => passage(({ style, html }) => [style, html]),
  sheet: () => passage((item) => ["sheet", table(item)]),
  button: (host) => action(host, ({ change }, asker) => host.ask(change, asker)),
  link: (host) =>
    action(host, ({ slug, query, usesCloud }, asker) => {
      const address = onSite(slug, { ...(usesCloud && host.stage.view?.cloud), ...query });
      if (address) location.assign(address);
      else host.refuse(asker, "That lesson needs the app.");
    }),
  app: (host) => action(host, (_, asker) => host.refuse(asker, "This needs the app.")),
  fold,
  row: (host) => group(host, "row"),
  columns: (host) => group(host, "columns"),
  column: (host) => group(host, "stack"),
};
