// The server renders the table in named parts; this puts them in their places.

import { $ } from "/static/page.js";
import { fitCards } from "./fitting.js";

const shown = new Map();

/** The forecast's marks are parts too, but have no place until they are painted. */
export const marksOf = (region) => shown.get(`marks-${region}`);

/** Somebody reading the table by keyboard keeps their place. */
function replacePiece(selector, html) {
  const hadFocus = $(selector).contains(document.activeElement);
  $(selector).outerHTML = html;
  if (hadFocus) $("button, [tabindex]", $(selector))?.focus({ preventScroll: true });
}

export function showParts(parts) {
  for (const [name, html] of Object.entries(parts)) {
    // An unchanged part keeps its focus, scroll position and whatever is picked in it.
    if (shown.get(name) === html) continue;
    shown.set(name, html);
    const place = $(`[data-part="${name}"]`);
    if (place) place.innerHTML = html;
    else if (!name.startsWith("marks-")) replacePiece(`[data-piece="${name}"]`, html);
    if (name === "tray") fitCards();
  }
}

/** Each frame holds only what it changed, so those that were skipped count too. */
export function showOutcome({ frames, parts }) {
  showParts(Object.assign({}, ...frames.map((frame) => frame.parts), parts));
}

export function writeLog(html, { afresh = false } = {}) {
  const log = $("#log");
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  if (afresh) log.replaceChildren();
  log.insertAdjacentHTML("beforeend", html);
  if (following || afresh) log.scrollTop = log.scrollHeight;
}
