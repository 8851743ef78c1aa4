// Pointing things out: a ring round each, and an arrow at the first.

import { $, $$ } from "/static/page.js";
import { bringIntoView, uncoverMap } from "./panes.js";

const table = $("#table");
const arrow = $("#arrow");
const viewport = $("#map-viewport");
let aim = null;

const isShown = (thing) => thing.getClientRects().length > 0;

/** The prompt bar's buttons that make `move`, in the order in which they are pressed. */
export function buttonsFor(move) {
  const last = $(`.answers [data-move="${CSS.escape(move)}"]`);
  const step = last?.closest(".answers").dataset.step;
  const first = step && $(`.answers [data-next="${CSS.escape(step)}"]`);
  return [first, last].filter(Boolean);
}

/** What stands for a button on the table, or else the button itself. */
export const thingsFor = (button) =>
  button.dataset.target ? $$(button.dataset.target, table) : [button];

export function pointAt(things, { withArrow = true } = {}) {
  for (const thing of $$(".pointed", table)) thing.classList.remove("pointed");
  for (const thing of things) thing.classList.add("pointed");
  for (const thing of withArrow ? things : things.slice(0, 1)) uncover(thing);
  aim = withArrow ? things.at(-1) : null;
  placeArrow();
}

/** On a phone the thing may be on another tab, or scrolled out of sight. */
function uncover(thing) {
  if (!thing.closest(".world")) uncoverMap();
  else if (!isShown(thing)) $("[data-tab=world]").click();
  if (viewport.contains(thing)) bringIntoView(thing);
  else if (thing.closest("#tray")) thing.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function placeArrow() {
  arrow.hidden = !(aim?.isConnected && isShown(aim));
  if (arrow.hidden) return;
  const box = (aim.matches("[data-region]") ? $(".b-name", aim) : aim).getBoundingClientRect();
  const frame = (viewport.contains(aim) ? viewport : table).getBoundingClientRect();
  const x = box.left + Math.min(box.width, frame.right - box.left) / 2;
  const isBelow = box.top - frame.top < arrow.offsetHeight;
  const y = isBelow ? box.bottom : box.top;
  arrow.hidden = x < frame.left || x > frame.right || y < frame.top || y > frame.bottom;
  arrow.classList.toggle("is-below", isBelow);
  arrow.style.setProperty("--x", `${x}px`);
  arrow.style.setProperty("--y", `${y}px`);
}

document.addEventListener("scroll", placeArrow, { capture: true, passive: true });
const sizes = new ResizeObserver(placeArrow);
for (const box of [table, viewport]) sizes.observe(box);
