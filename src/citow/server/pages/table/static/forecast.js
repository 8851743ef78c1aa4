// The forecast's marks on the map, and what a move would make of them.

import { $, $$, on } from "/static/page.js";
import { prefer, preference } from "/static/storage.js";
import { ask } from "./asking.js";
import { marksOf } from "./parts.js";

const isOn = () => preference("forecast", true);
let isShown = false;

function paint(previewed = {}) {
  for (const region of $$("[data-region]")) {
    const row = $(".b-forecast-row", region);
    const id = region.dataset.region;
    row.innerHTML = previewed[id] ?? (isShown ? marksOf(id) : "");
    row.classList.toggle("is-previewed", id in previewed);
    row.classList.remove("is-stale");
  }
}

/** For while the map shows another position than the one that the marks are about. */
export function hideForecast() {
  isShown = false;
  for (const row of $$(".b-forecast-row")) row.classList.add("is-stale");
}

export function showForecast() {
  $(".forecast-tools").hidden = false;
  $("#forecast-switch").ariaPressed = String(isOn());
  isShown = isOn();
  paint();
}

/** Writes beside each lit region's price what the move there would gain. */
export async function showGains(buttons, isStillOffered) {
  if (!isOn() || buttons.length === 0) return;
  const query = new URLSearchParams(buttons.map(({ dataset }) => ["move", dataset.move]));
  const gains = await ask(`gains?${query}`);
  if (!gains || !isStillOffered()) return;
  for (const { dataset } of buttons) {
    $(`${dataset.target} .b-gains`).innerHTML = gains[dataset.move] ?? "";
  }
}

/** `{ marks, note }`, or nothing while the forecast is off. */
export const previewOf = (move) => isOn() && ask(`preview?${new URLSearchParams({ move })}`);

export const showPreview = paint;

export function endPreview() {
  if ($(".is-previewed")) paint();
}

on("sheet", "#sheet", (sheet) => {
  for (const box of $$("#forecast-shown", sheet)) box.checked = isOn();
});
on("click", "#forecast-switch, #forecast-shown", () => {
  prefer("forecast", !isOn());
  for (const gains of $$(".b-gains")) gains.replaceChildren();
  showForecast();
});
