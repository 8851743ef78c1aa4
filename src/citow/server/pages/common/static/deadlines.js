// Times as the server counts them, whatever this device's own clock says.

import { $$ } from "./page.js";

const language = document.documentElement.lang;
const dates = new Intl.DateTimeFormat(language, {
  weekday: "short",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});
let serverIsAheadBy = 0;

/** `now` is the server's time, in seconds since 1970. */
export function keepTime(now) {
  serverIsAheadBy = now - Date.now() / 1000;
}

export const secondsUntil = (deadline) => deadline - serverIsAheadBy - Date.now() / 1000;

const amount = (number, unit) =>
  Math.floor(number).toLocaleString(language, { style: "unit", unit, unitDisplay: "short" });

export function timeLeft(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  if (whole >= 2 * 86400) return amount(whole / 86400, "day");
  if (whole >= 3600) return amount(whole / 3600, "hour");
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** Fills each `<time data-at>` with its date and hour in the reader's time zone. */
export function showDates(root) {
  for (const time of $$("time[data-at]", root)) {
    time.textContent = dates.format(time.dataset.at * 1000);
  }
}
