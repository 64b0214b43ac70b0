// One message at a time, under the control that it is about or else over the page.

import { button, make } from "../../drawing/player/dom.js";

export class Notice {
  #element = make("div", { class: "notice", role: "alert" });

  /** @param {HTMLElement | null} asker @param {string} words @param {HTMLElement[]} offers */
  show(asker, words, ...offers) {
    const close = button("×", () => this.hide());
    close.ariaLabel = "Close this message";
    this.#element.replaceChildren(close, make("p", {}, words), ...offers);
    // Beside the picture, a message that took room would make the picture jump.
    const hasRoom = asker?.closest(".settings, .side");
    (asker && hasRoom ? asker : document.body).append(this.#element);
    this.#element.scrollIntoView({ block: "nearest" });
  }

  get isShown() {
    return this.#element.isConnected;
  }

  hide() {
    this.#element.remove();
  }
}
