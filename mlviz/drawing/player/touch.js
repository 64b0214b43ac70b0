// Tells a finger that scrolls the page from one that means to act.

const SLACK = 10;

/** A touch does nothing until it has shown what it is: a tap, a sideways drag or a swipe. */
export class Finger {
  #swiping = false;

  /** @param {PointerEvent} landing */
  constructor(landing) {
    this.landing = landing;
  }

  /** Whether the finger has now set off sideways. A swipe stays a swipe. @param {PointerEvent} move */
  drags({ pointerId, clientX, clientY }) {
    if (pointerId !== this.landing.pointerId) return false;
    const across = Math.abs(clientX - this.landing.clientX);
    const along = Math.abs(clientY - this.landing.clientY);
    this.#swiping ||= along > SLACK && along >= across;
    return !this.#swiping && across > SLACK;
  }
}

/** A stylus scrolls as a finger does. @param {PointerEvent} event */
export const canScroll = (event) => event.pointerType !== "mouse";

/**
 * Keeps the page still under an element's touches, for as long as they are busy with it.
 * @param {HTMLElement} element
 * @param {() => boolean} busy
 */
export function holdPage(element, busy) {
  /** @param {Event} event */
  const hold = (event) => event.cancelable && busy() && event.preventDefault();
  for (const type of ["touchstart", "touchmove"])
    element.addEventListener(type, hold, { passive: false });
}
