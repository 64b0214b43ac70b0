// Sliders jump to a finger as it lands, even one that only means to scroll. Here they follow a touch
// only once it proves to be a tap or a sideways drag.

import { Finger, canScroll } from "./touch.js";

const TRACK = "[data-testid=stSlider] [role=group]";
const SCRUBBER = ":is(.mlviz-player, .control) input[type=range]";

/** @param {Event} event */
const isOnTrack = ({ target, isTrusted }) =>
  isTrusted && target instanceof Element && target.closest(TRACK);

export function letSwipesPassSliders() {
  guardSettings();
  guardScrubbers();
}

/** Streamlit's sliders hear of a drag late, and of a tap as the browser's own mouse click. */
function guardSettings() {
  /** @type {Finger | null} */
  let finger = null;
  /** @param {PointerEvent} event */
  const land = (event) => {
    if (!event.isTrusted) return;
    finger = canScroll(event) && isOnTrack(event) ? new Finger(event) : null;
    if (finger) event.stopPropagation();
  };
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (!event.buttons || !finger?.drags(event)) return;
    const { landing } = finger;
    finger = null;
    landing.target?.dispatchEvent(new PointerEvent("pointerdown", landing));
  };
  addEventListener("pointerdown", land, true);
  addEventListener("pointermove", move, true);
  addEventListener("touchstart", (event) => isOnTrack(event) && event.stopPropagation(), true);
}

/** The browser's own slider cannot be kept from jumping, so its jump is undone and put by. */
function guardScrubbers() {
  /** @type {{finger: Finger, scrubber: HTMLInputElement, before: string, jump?: string} | null} */
  let held = null;
  /** @param {PointerEvent} event */
  const land = (event) => {
    const { target } = event;
    if (canScroll(event) && target instanceof HTMLInputElement && target.matches(SCRUBBER))
      held = { finger: new Finger(event), scrubber: target, before: target.value };
  };
  /** @param {Event} event */
  const undo = (event) => {
    if (event.target !== held?.scrubber) return;
    event.stopPropagation();
    held.jump = held.scrubber.value;
    held.scrubber.value = held.before;
  };
  const follow = () => {
    if (!held) return;
    const { scrubber, jump } = held;
    held = null;
    if (!jump) return;
    scrubber.value = jump;
    scrubber.dispatchEvent(new Event("input"));
  };
  addEventListener("pointerdown", land, true);
  addEventListener("input", undo, true);
  addEventListener("pointermove", (event) => held?.finger.drags(event) && follow(), true);
  // A swipe never comes here: the browser cancels its pointer as it starts to scroll.
  addEventListener("pointerup", follow, true);
  for (const type of ["touchend", "touchcancel"]) addEventListener(type, () => (held = null), true);
}
