// The replay: steps through the stored versions of a game.

import { get } from "/static/api.js";
import { $, $$, notify, on } from "/static/page.js";
import "/static/review/play-on.js";
import { announce } from "/static/table/announcer.js";
import "/static/table/menu.js";
import { centreMap } from "/static/table/panes.js";
import { showOutcome, writeLog } from "/static/table/parts.js";
import {
  clearStage,
  playOut,
  skip,
  spotlight,
  stopSkipping,
  wantsAnimation,
} from "/static/table/playback.js";
import { parts, token } from "/static/table/seat.js";
import { openSheet } from "/static/table/sheets.js";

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
const ROUND_KEYS = { PageUp: -1, PageDown: 1 };
let position = 0;
let journey = Promise.resolve();
let playing = null;

/** The start of the next unit, or of the one that we are in or have just left. */
function neighbour(unit, direction) {
  const starts = [...stops.keys()].filter(
    (index) => index === 0 || BEGINS[unit](stops[index], stops[index - 1]),
  );
  return direction > 0
    ? (starts.find((index) => index > position) ?? stops.length - 1)
    : (starts.findLast((index) => index < position) ?? 0);
}

/** An address ends in #version or #version.events. One between two stops becomes a stop itself. */
function addressedStop() {
  const [version, events = Infinity] = location.hash.slice(1).split(".").map(Number);
  const index = stops.findIndex(
    (stop) =>
      stop.version > version || (stop.version === version && (stop.events ?? Infinity) >= events),
  );
  const next = stops[index];
  if (
    next?.version === version &&
    Number.isInteger(events) &&
    events > 0 &&
    next.events !== events
  ) {
    stops.splice(index, 0, { ...next, events });
    slider.max = stops.length - 1;
  }
  return Math.max(index, 0);
}

function describe(linesBefore) {
  const where = $$(".progress > b, .phases [aria-current]").map((part) => part.textContent);
  slider.ariaValueText = where.join(", ");
  const told = playing ? $$("#log > li").slice(linesBefore) : [$("#caption")];
  for (const line of told) announce(line.textContent);
  spotlight($("#caption [data-about]")?.dataset.about);
}

async function show(index, { animate, played }) {
  if (index !== position) return;
  stopSkipping();
  const { version, events } = stops[index];
  const query = new URLSearchParams({
    animate: animate && wantsAnimation(),
    ...(events && { events }),
  });
  const update = await get(`${parts}/${version}/replay?${query}`, token());
  const linesBefore = $("#log").children.length;
  await playOut(update.frames.slice(played));
  clearStage();
  showOutcome(update);
  writeLog(update.log, { afresh: true });
  table.dataset.version = version;
  if (index !== position) return;
  describe(linesBefore);
  history.replaceState(null, "", events ? `#${version}.${events}` : `#${version}`);
  table.ariaBusy = "false";
}

function goTo(index, { animate = false } = {}) {
  // Each event has one frame, and part of the way through a move some have been shown already.
  const played = stops[position].events ?? 0;
  position = index;
  slider.value = index;
  table.ariaBusy = "true";
  for (const button of $$("[data-by]")) {
    button.ariaDisabled = String(neighbour("move", Number(button.dataset.direction)) === index);
  }
  skip();
  journey = journey
    .then(() => show(index, { animate, played }))
    .catch((error) => {
      pause();
      table.ariaBusy = "false";
      notify(error.message);
    });
  return journey;
}

function jumpTo(index) {
  pause();
  return goTo(index);
}

function pause() {
  playing = null;
  playButton.ariaPressed = "false";
  skip();
}

async function play() {
  // Pausing and playing again within one move must not leave two of these loops running.
  const run = Symbol();
  playing = run;
  playButton.ariaPressed = "true";
  while (playing === run && position < stops.length - 1) {
    await goTo(neighbour("move", 1), { animate: true });
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_MOVES_MS));
  }
  if (playing === run) pause();
}

on("click", "[data-by]", ({ dataset }) => jumpTo(neighbour(dataset.by, Number(dataset.direction))));
on("input", "#position", () => jumpTo(slider.valueAsNumber));
on("keydown", ".transport", (_, event) => {
  if (!ROUND_KEYS[event.key]) return;
  event.preventDefault();
  return jumpTo(neighbour("round", ROUND_KEYS[event.key]));
});
on("click", "#play", () => (playing ? pause() : play()));
addEventListener("hashchange", () => jumpTo(addressedStop()));

on("click", "[data-play-on]", async () => {
  pause();
  await journey;
  return openSheet(`play-on?mid_move=${stops[position].events !== null}`);
});

await goTo(addressedStop());
if (!$("#stage.is-placed")) centreMap();
