// Deciding ahead. While a player plans, the server draws the table as their queue would leave it,
// and the moves that they point at are queued.

import { request } from "/static/api.js";
import { markFresh } from "/static/fresh.js";
import { $, $$, on } from "/static/page.js";
import { prefer, preference } from "/static/storage.js";
import { forgetPick } from "./picking.js";
import { api, token } from "./seat.js";

const table = $("#table");
const isCautious = () => preference("unless-touched", false);
let isPlanning = false;

export const wantsToPlan = () => isPlanning;

/** Planning ends by itself when the player's own decision comes, or the summoning phase is over. */
export function showPlanning({ plan, wantedPlan }) {
  if (plan === null) delete table.dataset.plan;
  else table.dataset.plan = plan;
  $("#menu [data-sheet=orders]")?.toggleAttribute("hidden", !token());
  for (const list of $$(".plan .queue")) list.scrollTop = list.scrollHeight;
  for (const box of $$("#unless-touched")) box.checked = isCautious();
  if (plan === null && wantedPlan) isPlanning = false;
}

const send = (method, path, json) =>
  request(method, `${api}/orders${path}`, { json, token: token() });

export const queue = (version, move) =>
  send("POST", "/turns", { version, move, unless_touched: isCautious() });

async function change(method, path, json) {
  try {
    await send(method, path, json);
  } finally {
    dispatchEvent(new Event("orders"));
  }
}

on("click", "[data-planning]", (button) => {
  isPlanning = button.dataset.planning === "on";
  $("#sheet").close();
  forgetPick();
  dispatchEvent(new Event("orders"));
});
on("change", "#unless-touched", (box) => prefer("unless-touched", box.checked));
on("click", "[data-unqueue]", (button) => {
  markFresh(button.closest("dialog, #stand-ins"));
  return change("DELETE", `/turns/${button.dataset.unqueue}`);
});
on("click", "[data-dismiss-cancelled]", () => change("DELETE", "/cancelled"));
on("click", "[data-order]", (button) => change("PATCH", "", JSON.parse(button.dataset.order)));
on("click", "#menu [data-sheet=orders]", () => $("#menu").close());
