// A short note beside the thing that is pointed at. Screen readers hear it too.

import { $ } from "/static/page.js";

const MARGIN = 8;

const within = (value, most) => Math.max(MARGIN, Math.min(value, most - MARGIN));

/** Beside a region, so that its marks stay in sight; above anything else, clear of a finger. */
function place(tip, thing) {
  const plot = thing.closest("[data-region]")?.querySelector(".b-plot");
  const box = (plot ?? thing).getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = tip;
  const sides = plot ? [box.right + MARGIN, box.left - width - MARGIN] : [];
  const side = sides.find((left) => left >= 0 && left + width <= innerWidth);
  const above = box.top - height - 3 * MARGIN;
  const [left, top] =
    side === undefined
      ? [box.left + (box.width - width) / 2, above >= 0 ? above : box.bottom + MARGIN]
      : [side, Math.min(box.top, $("#map-viewport").getBoundingClientRect().bottom - height)];
  tip.style.left = `${within(left, innerWidth - width)}px`;
  tip.style.top = `${within(top, innerHeight - height)}px`;
}

/** `content` is a node, or plain text. */
export function showTip(thing, content) {
  const tip = $("#tip");
  tip.replaceChildren(content);
  tip.togglePopover(true);
  place(tip, thing);
  $("#tip-spoken").textContent = tip.textContent;
}

export function hideTip() {
  $("#tip").togglePopover(false);
  $("#tip-spoken").replaceChildren();
}
