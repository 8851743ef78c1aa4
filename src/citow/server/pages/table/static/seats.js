// The seats sheet: links to share, and the host's controls. Only this browser knows the keys.

import { post, request } from "/static/api.js";
import { $, $$, notify, on, words } from "/static/page.js";
import { passKeysOn } from "/static/rematches.js";
import { rememberSeat } from "/static/storage.js";
import { anyToken, api, gameId, god, record } from "./seat.js";
import { openSheet } from "./sheets.js";

const watching = `${location.origin}/games/${gameId}`;
const reissued = {};

function links() {
  const { host, invitation, tokens } = record();
  const seats = { ...reissued, ...(god() && { [god()]: tokens[god()] }) };
  return {
    spectator: watching,
    host: host && `${watching}#${new URLSearchParams({ host, ...(invitation && { invitation }) })}`,
    invitation: invitation && `${location.origin}/join/${gameId}#${invitation}`,
    ...Object.fromEntries(
      Object.entries(seats).map(([who, key]) => [who, `${watching}#seat=${key}`]),
    ),
  };
}

on("sheet", "#sheet", (sheet) => {
  const known = links();
  for (const field of $$("[data-link]", sheet)) {
    field.hidden = !known[field.dataset.link];
    $("input", field).value = known[field.dataset.link] ?? "";
  }
  for (const control of $$("[data-for-host]", sheet)) control.hidden = !record().host;
  for (const control of $$("[data-for-players]", sheet)) {
    control.hidden = !(anyToken() ?? record().host);
  }
  for (const hint of $$("[data-for-loopback]", sheet)) {
    hint.hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  }
});

on("click", "[data-copy]", async (button) => {
  const input = $("input", button.closest("[data-link]"));
  input.select();
  // The clipboard needs HTTPS; on a LAN the selected link is copied by hand.
  await navigator.clipboard?.writeText(input.value);
  notify(navigator.clipboard ? words.copied : words.copyByHand, { good: true });
});

on("click", "[data-reissue]", async (button) => {
  if (!confirm(words.reissue)) return;
  const who = button.dataset.reissue;
  const { token } = await post(`${api}/seats/${who}/link`, {}, record().host);
  reissued[who] = token;
  if (record().tokens[who]) rememberSeat(gameId, who, token);
  await openSheet("seats");
});

on("click", "[data-hand-over]", async ({ dataset: { handOver, player } }) => {
  await request("PUT", `${api}/seats/${handOver}/player`, {
    token: record().host,
    json: { player },
  });
  await openSheet("seats");
});

on("click", "[data-rematch]", async () => {
  const { id } = await post(`${api}/rematch`, {}, anyToken() ?? record().host);
  passKeysOn(gameId, id);
  location.assign(`/games/${id}`);
});
