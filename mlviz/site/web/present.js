// Present mode, kept in step with the browser's full screen.

export class Presenter {
  #isOn = false;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    document.onfullscreenchange = () => document.fullscreenElement || this.leave();
    // A browser ends the full screen with each page, and grants it again only to a key or a click.
    const resume = (/** @type {KeyboardEvent} */ { key }) => {
      if (key === "Escape" && !document.querySelector(":popover-open")) this.leave();
      else if (key === "PageDown" && this.#isOn) this.#fillScreen();
    };
    addEventListener("keydown", resume, true);
  }

  get isOn() {
    return this.#isOn;
  }

  set isOn(isOn) {
    this.#isOn = isOn;
    document.body.classList.toggle("presenting", isOn);
  }

  enter() {
    this.isOn = true;
    this.#fillScreen();
    this.changed();
  }

  leave() {
    if (!this.#isOn) return;
    this.isOn = false;
    if (document.fullscreenElement) document.exitFullscreen();
    this.changed();
  }

  /** An iPhone has no full screen, and an outer page may forbid it. The picture then fills the window. */
  #fillScreen() {
    if (!document.fullscreenElement) document.documentElement.requestFullscreen?.().catch(() => {});
  }
}
