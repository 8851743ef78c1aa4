import { showDates } from "/static/deadlines.js";
import { $, notify, on, whileDisabled } from "/static/page.js";
import { asPlayer } from "/static/player.js";

const HOLIDAY = "/api/player/holiday";
const place = $("#holiday");

async function show() {
  place.innerHTML = await asPlayer("GET", "/parts/holiday");
  showDates(place);
  const first = $("[name=first]", place);
  if (!first) return;
  first.valueAsNumber = Date.now() - new Date().getTimezoneOffset() * 60_000;
  first.min = first.value;
}

async function change(button, method, json) {
  await whileDisabled(button, () => asPlayer(method, HOLIDAY, json));
  await show();
  $("button", place)?.focus();
}

on("submit", "#holiday form", (form) => {
  const { first, days } = form.elements;
  // With an hour in it, a date is read in the player's own time zone.
  const starts = first.value === first.min ? null : new Date(`${first.value}T00:00`) / 1000;
  return change($("button", form), "POST", { starts, days: days.valueAsNumber });
});
on("click", "#end-holiday", (button) => change(button, "DELETE"));

show().catch((error) => notify(error.message));
