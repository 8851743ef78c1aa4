// Plays out what happened, one frame at a time.

import { markFresh } from "/static/fresh.js";
import { $, $$, on } from "/static/page.js";
import { preference } from "/static/storage.js";
import { showCountdown } from "./clock.js";
import { bringIntoView } from "./panes.js";
import { showParts, writeLog } from "./parts.js";

const table = $("#table");
const stage = $("#stage");
let skipping = false;
let wake = () => {};

/** How many times longer than usual each frame lasts; 0 shows results at once. */
const pace = () => preference("pace", 1);

export const wantsAnimation = () => !skipping && pace() > 0 && !document.hidden;

export function stopSkipping() {
  skipping = false;
}

export function skip() {
  skipping = true;
  wake();
}

function linger(ms) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms * pace());
    wake = () => {
      clearTimeout(timer);
      resolve();
    };
  });
}

export function spotlight(region) {
  for (const lit of $$(".focus", table)) lit.classList.remove("focus");
  const place = region && $(`[data-region="${region}"]`, table);
  stage.classList.toggle("is-placed", Boolean(place));
  if (!place) return;
  place.classList.add("focus");
  bringIntoView(place);

  const box = place.getBoundingClientRect();
  const whole = stage.getBoundingClientRect();
  const x = (box.left + box.width / 2 - whole.left) / whole.width;
  const y = (box.top + box.height / 2 - whole.top) / whole.height;
  stage.style.setProperty("--x", x);
  stage.style.setProperty("--y", y);
  stage.dataset.side = x < 0.5 ? "right" : "left";
}

export async function playOut(frames) {
  for (const frame of frames) {
    writeLog(frame.log);
    if (!wantsAnimation()) continue;
    showParts(frame.parts);
    showCountdown();
    if (!frame.ms) continue;
    if (!table.matches(".is-playing")) markFresh($(".dock"));
    table.classList.add("is-playing");
    showParts({ caption: frame.caption });
    stage.innerHTML = frame.stage;
    spotlight(frame.region);
    await linger(frame.ms);
  }
}

export function clearStage() {
  // About to be hidden, it would hold on to the focus that the prompt needs.
  $("#skip").blur();
  table.classList.remove("is-playing");
  stage.replaceChildren();
  spotlight(null);
}

on("click", "#skip", skip);
on("keydown", "body", (_, { key }) => {
  if (key === "Escape" && table.matches(".is-playing") && !$("dialog[open]")) skip();
});
on("click", "#stage", () => wake());
document.addEventListener("visibilitychange", () => wake());
