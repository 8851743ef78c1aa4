// No click lands on what has only just appeared: it was aimed at whatever stood there before.

import { preference } from "./storage.js";

const FRESH_MS = 400;
const timers = new WeakMap();

/** For a moment, clicks and taps miss `elements` and all within them. Keys work as ever. */
export function markFresh(...elements) {
  const ms = preference("fresh-ms", FRESH_MS);
  for (const element of ms ? elements : []) {
    clearTimeout(timers.get(element));
    element.toggleAttribute("data-fresh", true);
    timers.set(
      element,
      setTimeout(() => element.removeAttribute("data-fresh"), ms),
    );
  }
}
