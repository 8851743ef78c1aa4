// Tells screen readers each new line of the log and each question, once and in order.

import { $, $$ } from "/static/page.js";
import { record } from "./seat.js";

const MOST_KEPT = 200;
const QUESTION = ".answers:not([hidden]) .question p, .curtain > p";
const table = $("#table");
const isReturning = Boolean(record().seen);
let hasArrived = false;
let linesTold = 0;
let asked = {};

export function announce(text) {
  // Whatever lies behind a modal dialog is silent, so each dialog has a voice of its own.
  const voice = $("dialog[open] .announcer") ?? $("body > .announcer");
  const line = document.createElement("p");
  line.textContent = text.trim().replace(/\s+/g, " ");
  voice.append(line);
  if (voice.children.length > MOST_KEPT) voice.firstElementChild.remove();
}

/** The log only grows: an undo has it written afresh, but with every old line in its place. */
function tellEvents() {
  const lines = $$("#log > li");
  const isHistory = !hasArrived && (isReturning || $$("#log .line-round").length > 1);
  for (const line of isHistory ? [] : lines.slice(linesTold)) announce(line.textContent);
  linesTold = lines.length;
  hasArrived = Boolean(table.dataset.version);
}

function tellQuestion() {
  const [text, { version }] = [$(QUESTION, table)?.textContent, table.dataset];
  // A further step's answers are labelled with its question, so the focus there has told it.
  const isHeard = text === asked.text || $(".answers:not([hidden]) .choices:focus-within");
  if (text && (version !== asked.version || !isHeard)) announce(text);
  asked = { text, version };
}

/** Watching the page itself, it misses nothing, whether moves are played out or skipped. */
export function followTheGame() {
  new MutationObserver(() => {
    tellEvents();
    if (table.ariaBusy === "false") tellQuestion();
  }).observe(table, { subtree: true, childList: true, attributeFilter: ["aria-busy", "hidden"] });
}
