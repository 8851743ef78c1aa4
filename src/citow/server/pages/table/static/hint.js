// The hard bot's best moves. Each can be shown on the table, or played.

import { get } from "/static/api.js";
import { markFresh } from "/static/fresh.js";
import { $, $$, on } from "/static/page.js";
import { buttonsFor, pointAt, thingsFor } from "./pointer.js";
import { parts, token } from "./seat.js";

const panel = $("#hint");
const list = $("#hint-moves");
const opener = $("#ask-hint");
let asked = 0;

export function offerHint(isOffered) {
  if (opener) opener.disabled = !isOffered;
}

export function closeHint() {
  asked += 1;
  if (!panel || panel.hidden) return;
  panel.hidden = true;
  opener.ariaExpanded = "false";
  pointAt([]);
}

function show(button) {
  for (const other of $$("[data-show]", list)) other.ariaPressed = String(other === button);
  pointAt(buttonsFor(button.dataset.show).flatMap(thingsFor));
}

on("click", "#ask-hint", async () => {
  if (!panel.hidden) return closeHint();
  const mine = ++asked;
  list.replaceChildren($("#hint-thinking").content.cloneNode(true));
  panel.hidden = false;
  opener.ariaExpanded = "true";
  try {
    const moves = await get(`${parts}/${$("#table").dataset.version}/hint`, token());
    if (mine !== asked) return;
    list.innerHTML = moves;
    markFresh(list);
  } catch (error) {
    if (mine !== asked) return;
    closeHint();
    throw error;
  }
  const best = $("[data-show]", list);
  show(best);
  best.focus();
});

on("click", "[data-show]", show);
// A phone has no room for the map beside both the hint and a pick's answers.
on("click", ".answers [data-next]", () => matchMedia("(width <= 50rem)").matches && closeHint());

function dismiss() {
  closeHint();
  opener.focus();
}

on("click", "#close-hint", dismiss);
on("keydown", "#hint", (_, { key }) => key === "Escape" && dismiss());
