// The server renders the table in named parts; this puts them in their places.

import { $, $$ } from "/static/page.js";
import { fitCards } from "./fitting.js";

const shown = new Map();
const sources = new WeakMap();

/** Drawings are slow to build, so a place with `data-pieces` swaps only those that changed. */
function fill(place, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const selector = place.dataset.pieces ?? ":not(*)";
  const [old, fresh] = [$$(selector, place), $$(selector, template.content)];
  for (const piece of fresh) sources.set(piece, piece.outerHTML);
  if (old.length === 0) return place.replaceChildren(template.content);
  for (const [index, piece] of fresh.entries()) {
    if (sources.get(piece) !== sources.get(old[index])) swap(old[index], piece);
  }
}

/** Somebody reading the table by keyboard keeps their place. */
function swap(old, piece) {
  const hadFocus = old.contains(document.activeElement);
  old.replaceWith(piece);
  if (hadFocus) $("button, [tabindex]", piece)?.focus({ preventScroll: true });
}

export function showParts(parts) {
  for (const [name, html] of Object.entries(parts)) {
    // An unchanged part keeps its focus, scroll position and whatever is picked in it.
    if (shown.get(name) === html) continue;
    fill($(`[data-part="${name}"]`), html);
    shown.set(name, html);
    if (name === "tray") fitCards();
  }
}

export function writeLog(html, { afresh = false } = {}) {
  const log = $("#log");
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  if (afresh) log.replaceChildren();
  log.insertAdjacentHTML("beforeend", html);
  if (following || afresh) log.scrollTop = log.scrollHeight;
}
