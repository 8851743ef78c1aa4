// The replay: steps through the stored versions of a game.

import { get } from "./api.js";
import { $, $$, notify, on } from "./page.js";
import "./table/menu.js";
import { centreMap } from "./table/panes.js";
import { showParts, writeLog } from "./table/parts.js";
import { clearStage, playOut, skip, stopSkipping, wantsBeats } from "./table/playback.js";
import { parts, token } from "./table/seat.js";
import "./table/sheets.js";

const BETWEEN_MOVES_MS = 250;
const table = $("#table");
const slider = $("#position");
const playButton = $("#play");
/** A `version`, `round` and `phase` each; those part of the way through a move have `events`. */
const stops = JSON.parse($("#stops").textContent);
const BEGINS = {
  move: (stop) => stop.events === null,
  phase: (stop, before) => stop.phase !== before.phase || stop.round !== before.round,
  round: (stop, before) => stop.round !== before.round,
};
let position = 0;
let journey = Promise.resolve();

const isPlaying = () => playButton.ariaPressed === "true";

/** The start of the next unit, or of the one that we are in or have just left. */
function neighbour(unit, direction) {
  const starts = [...stops.keys()].filter(
    (index) => index === 0 || BEGINS[unit](stops[index], stops[index - 1]),
  );
  return direction > 0
    ? (starts.find((index) => index > position) ?? stops.length - 1)
    : (starts.findLast((index) => index < position) ?? 0);
}

async function show(index, { beats, played }) {
  if (index !== position) return;
  stopSkipping();
  const { version, events } = stops[index];
  const query = new URLSearchParams({ beats: beats && wantsBeats(), ...(events && { events }) });
  const frame = await get(`${parts}/${version}/frame?${query}`, token());
  await playOut(frame.beats.slice(played));
  clearStage();
  showParts(frame.parts);
  writeLog(frame.log, { afresh: true });
  table.dataset.version = version;
  table.ariaBusy = String(index !== position);
}

function goTo(index, { beats = false } = {}) {
  // Each event has one beat, and part of the way through a move some have been shown already.
  const played = stops[position].events ?? 0;
  position = index;
  slider.value = index;
  table.ariaBusy = "true";
  for (const button of $$("[data-by]")) {
    button.ariaDisabled = String(neighbour("move", Number(button.dataset.direction)) === index);
  }
  skip();
  journey = journey
    .then(() => show(index, { beats, played }))
    .catch((error) => {
      pause();
      notify(error.message);
    });
  return journey;
}

function pause() {
  playButton.ariaPressed = "false";
  skip();
}

on("click", "[data-by]", ({ dataset: { by, direction } }) => {
  pause();
  return goTo(neighbour(by, Number(direction)));
});
on("input", "#position", () => {
  pause();
  return goTo(slider.valueAsNumber);
});
on("click", "#play", async () => {
  if (isPlaying()) return pause();
  playButton.ariaPressed = "true";
  while (isPlaying() && position < stops.length - 1) {
    await goTo(neighbour("move", 1), { beats: true });
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_MOVES_MS));
  }
  pause();
});

await goTo(0);
centreMap();
