// The guided round: points at what a lesson speaks of, and keeps the learner to its move.

import { $, $$, notify } from "/static/page.js";
import { buttonsFor, pointAt, thingsFor } from "./pointer.js";

const table = $("#table");
const panel = $("#guide");

const lesson = () => $("[data-lesson]", panel);
const wantedButtons = () => JSON.parse(lesson().dataset.moves).flatMap(buttonsFor);

function point() {
  if (!lesson() || table.ariaBusy === "true") return;
  const { highlight, moves } = lesson().dataset;
  if (highlight) return pointAt($$(highlight, table));
  const wanted = wantedButtons();
  // Something else may have been picked by keyboard; then the way back is to start again.
  const open = wanted.filter((button) => !button.closest(".answers").hidden);
  const next = open.length ? open : wanted.slice(0, 1);
  pointAt([...next, ...next.flatMap(thingsFor)], { withArrow: JSON.parse(moves).length === 1 });
}

/** To be called once the table has come to rest. */
export function showLesson() {
  if (!lesson()) return;
  point();
  const focus = document.activeElement;
  if (focus === document.body || (focus.matches("#prompt") && $(".is-reading", panel))) {
    $(".primary", panel)?.focus({ preventScroll: true });
  }
}

function turnBack(event) {
  const button = event.target.closest(".answers :is([data-move], [data-next]:not([data-next='']))");
  if (!button || !lesson() || wantedButtons().includes(button)) return;
  event.stopPropagation();
  notify(lesson().dataset.notNow, { good: true });
  point();
}

// Clicks on the map and the tray arrive here too, as clicks on their buttons.
document.addEventListener("click", turnBack, { capture: true });
new MutationObserver(point).observe($("#prompt"), { subtree: true, attributeFilter: ["hidden"] });
