// Pointing without picking: a move shows what it would change, and anything unavailable says why.
// A mouse points by hovering, a keyboard by focus, and a finger by holding.

import { $, $$ } from "/static/page.js";
import { ask } from "./asking.js";
import { endPreview, previewOf, showPreview } from "./forecast.js";
import { answerAt, currentStep, isAsking } from "./picking.js";
import { hideTip, showTip } from "./tip.js";

const HOVER_MS = 120;
const HOLD_MS = 450;
const THINGS =
  "#table :is(.choices button, .held-card, .follower, .legal, [data-figure], [data-region])";
let pointed = null;
let timer;
/** The finger that is down on something: `since` when, and whether it `isHeld` there. */
let touch = null;

/** Pairs of a selector and the reason why what it selects cannot be picked now. */
async function refusals() {
  const query = new URLSearchParams({ step: currentStep() });
  return Object.entries((isAsking() && (await ask(`unavailable?${query}`))) || {});
}

/** The `thing` at or around `element` that cannot be picked, and the `reason`. */
export async function refusalAt(element) {
  const refused = await refusals();
  for (let thing = element; thing; thing = thing.parentElement) {
    const found = refused.find(([selector]) => thing.matches(selector));
    if (found) return { thing, reason: found[1] };
  }
}

/** Figures take no focus, so their region's heading speaks for them. */
async function refusalsUnder(heading) {
  const region = heading.closest("[data-region]");
  const inside = (await refusals()).filter(([selector]) => $(selector, region));
  const reason = [...new Set(inside.map(([, why]) => why))].join(" ");
  return reason ? { thing: region, reason } : undefined;
}

async function explain(element) {
  const answer = element.closest(".choices button") ?? answerAt(element);
  if (!answer) {
    const isHeading = element.matches(".b-heading");
    const refusal = (await refusalAt(element)) ?? (isHeading && (await refusalsUnder(element)));
    if (refusal && pointed === element) showTip(refusal.thing, refusal.reason);
    return;
  }
  const { move, target } = answer.dataset;
  const preview = move && move !== "pass" && (await previewOf(move));
  if (!preview?.note || pointed !== element) return;
  showPreview(preview.marks);
  const onMap = target ? $$(target).find((thing) => thing.closest("[data-region]")) : null;
  const note = document.createRange().createContextualFragment(preview.note);
  showTip(onMap ?? element, note);
}

function point(element, delay = 0) {
  if (element && element === pointed) return;
  clearTimeout(timer);
  hideTip();
  endPreview();
  pointed = element;
  if (element) timer = setTimeout(() => explain(element), delay);
}

export function showRefusal({ thing, reason }) {
  point(null);
  pointed = thing;
  showTip(thing, reason);
}

/** All of a lit region is one thing, whatever lies in it. */
function thingAt(element) {
  return element.closest(".legal") ?? element.closest(THINGS);
}

function hold(element, since) {
  point(null);
  if (!element || !isAsking()) return;
  touch = { since, isHeld: false };
  timer = setTimeout(() => {
    if (touch) touch.isHeld = true;
    point(element);
  }, HOLD_MS);
}

/** By the finger's own clock, since a busy page may run the timer in the middle of a quick tap. */
function release({ timeStamp }) {
  if (!touch) return;
  touch.isHeld &&= timeStamp - touch.since >= HOLD_MS;
  if (!touch.isHeld) point(null);
}

const listeners = {
  pointerover({ target, pointerType }) {
    if (pointerType === "mouse") point(thingAt(target), HOVER_MS);
  },
  pointerdown({ target, pointerType, timeStamp }) {
    touch = null;
    if (pointerType !== "mouse") hold(thingAt(target), timeStamp);
  },
  pointerup: release,
  pointercancel: release,
  contextmenu: (event) => touch && event.preventDefault(),
  click(event) {
    // Lifting the finger after a hold is no tap.
    if (touch?.isHeld) event.stopImmediatePropagation();
    touch = null;
  },
  focusin({ target }) {
    if (target.matches(":focus-visible")) point(target.closest(THINGS) && target);
  },
  keydown({ key }) {
    touch = null;
    if (key === "Escape") point(null);
  },
  offer: () => point(null),
  sheet: () => point(null),
};
for (const [type, listener] of Object.entries(listeners)) {
  addEventListener(type, listener, { capture: true });
}
