// The countdown and its warning, pausing, and resigning.

import { post, request } from "/static/api.js";
import { secondsUntil, showDates, timeLeft } from "/static/deadlines.js";
import { $, notify, on, whileDisabled, words } from "/static/page.js";
import { ringBell } from "./bell.js";
import { anyToken, api, heldGods, record } from "./seat.js";

const TICK_MS = 250;
let warnedOf;

export function showCountdown() {
  const timer = $("[data-deadline]");
  if (!timer) return;
  const { deadline, warning, god } = timer.dataset;
  const seconds = secondsUntil(deadline);
  const [text, isShort] = [timeLeft(seconds), seconds <= warning];
  if (timer.textContent !== text) timer.textContent = text;
  timer.parentElement.classList.toggle("is-short", isShort);
  if (!isShort || warnedOf === Math.round(deadline) || !heldGods().includes(god)) return;
  warnedOf = Math.round(deadline);
  notify(words.timeShort);
  ringBell();
}

setInterval(showCountdown, TICK_MS);

on("sheet", "#sheet", showDates);
on("click", "[data-pause]", (button) => {
  const token = record().host ?? anyToken();
  return whileDisabled(button, () => request(button.dataset.pause, `${api}/pause`, { token }));
});
on("click", "[data-resign]", async ({ dataset: { resign: who } }) => {
  if (confirm(words.resign)) await post(`${api}/resign`, {}, record().tokens[who]);
});
