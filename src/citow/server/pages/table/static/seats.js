// The seats sheet: links to share, and the host's controls. Only this browser knows the keys.

import { post, request } from "/static/api.js";
import { markFresh } from "/static/fresh.js";
import { $, $$, copyFrom, on, whileDisabled, words } from "/static/page.js";
import { closePhones, sharing } from "/static/phones/phones.js";
import { releaseGame } from "/static/player.js";
import "/static/players/endings.js";
import { passKeysOn } from "/static/rematches.js";
import { recordOf, remember, rememberSeat } from "/static/storage.js";
import { stopPush } from "./alerts.js";
import { skip } from "./playback.js";
import { anyToken, api, gameId, god, heldGods, leave, record } from "./seat.js";
import { completeSheets, isShowing, openSheet } from "./sheets.js";

const watching = `/games/${gameId}`;
// Other people's keys are kept only while the page is open.
const newKeys = {};

function paths() {
  const { host, invitation, tokens } = recordOf(gameId);
  const seats = { ...newKeys, ...(tokens[god()] && { [god()]: tokens[god()] }) };
  return {
    spectator: watching,
    host: host && `${watching}#${new URLSearchParams({ host, ...(invitation && { invitation }) })}`,
    invitation: invitation && `/join/${gameId}#${invitation}`,
    ...Object.fromEntries(
      Object.entries(seats).map(([who, key]) => [who, `${watching}#seat=${key}`]),
    ),
  };
}

/** A control's `data-for` lists the roles that see it. */
function roles() {
  return [
    ...heldGods(),
    ...Object.keys(recordOf(gameId).tokens).map((who) => `link-${who}`),
    record().host && "host",
    (anyToken() ?? record().host) ? "player" : "spectator",
  ];
}

async function fillLinks(sheet) {
  const { origin, isClosed } = await sharing();
  const known = paths();
  for (const field of $$("[data-link]", sheet)) {
    const path = known[field.dataset.link];
    field.hidden = !path;
    $("input", field).defaultValue = path ? origin + path : "";
    $("[data-phones]", field).dataset.phones = path ?? "";
  }
  const offer = $("#only-here", sheet);
  offer.hidden = !isClosed;
  $("button", offer).dataset.phones = $(
    "[data-link]:not([hidden]) [data-phones]",
    sheet,
  ).dataset.phones;
}

completeSheets(async (sheet) => {
  if ($("[data-link]", sheet)) await fillLinks(sheet);
  const ours = roles();
  for (const control of $$("[data-for]", sheet)) {
    control.hidden = !control.dataset.for.split(" ").some((role) => ours.includes(role));
  }
});

const changeSeat = (method, who, what, json) =>
  request(method, `${api}/seats/${who}/${what}`, {
    json,
    token: record().host ?? record().tokens[who],
  });

/** The pressed button may have made way for another. */
function showChange() {
  markFresh($("#sheet"));
  return openSheet("seats");
}

function leaveHere(who) {
  leave(who);
  dispatchEvent(new Event("seats"));
}

on("click", "[data-copy]", (button) => copyFrom($("input", button.closest("[data-link]"))));
addEventListener("wifi", () => isShowing("seats") && openSheet("seats"));
// When the curtain falls, a private link's code must go with the sheet.
$("#sheet").addEventListener("close", closePhones);

on("click", "[data-reissue]", async ({ dataset: { reissue: who } }) => {
  if (!confirm(words.reissue)) return;
  const { token } = await changeSeat("POST", who, "link", {});
  if (record().tokens[who]) rememberSeat(gameId, who, token);
  else remember(gameId, { reissued: [...new Set(record().reissued).add(who)] });
  newKeys[who] = token;
  await showChange();
});

on("click", "[data-hand-over]", async (button) => {
  const { handOver: who, player } = button.dataset;
  markFresh(button);
  await changeSeat("PUT", who, "player", { player });
  await showChange();
});

on("click", "[data-take-back]", async (button) => {
  const who = button.dataset.takeBack;
  await whileDisabled(button, () => changeSeat("PUT", who, "player", { player: "human" }));
  // The notice would otherwise stay for as long as the bots' moves are played out.
  skip();
});

on("click", "[data-free]", async ({ dataset: { free: who } }) => {
  if (!confirm(words.free)) return;
  await changeSeat("DELETE", who, "claim");
  delete newKeys[who];
  if (record().tokens[who]) leaveHere(who);
  await showChange();
});

on("click", "[data-leave]", async ({ dataset: { leave: who } }) => {
  if (!confirm(words.leave)) return;
  await stopPush(who);
  await releaseGame(gameId, who);
  leaveHere(who);
  await showChange();
});

on("click", "#renew-invitation", async ({ dataset }) => {
  if (!confirm(dataset.question)) return;
  const { token } = await post(`${api}/invitation`, {}, record().host);
  remember(gameId, { invitation: token });
  await showChange();
});

on("submit", "#name-table", async ({ elements }) => {
  const json = { name: elements.table.value };
  await request("PUT", `${api}/name`, { json, token: record().host });
  location.reload();
});

addEventListener("ended", ({ detail: ending }) => {
  if (ending !== "call-off") location.assign("/");
});

on("input", "[data-rename] input, #name-table input", (field) => {
  field.dataset.typing = true;
});
on("submit", "[data-rename]", async (form) => {
  const field = form.elements.player;
  await changeSeat("PUT", form.dataset.rename, "name", { name: field.value });
  delete field.dataset.typing;
  const fold = form.closest("details");
  fold.open = false;
  $("summary", fold).focus();
  await showChange();
});

on("click", "[data-rematch]", async () => {
  const { id } = await post(`${api}/rematch`, {}, anyToken() ?? record().host);
  passKeysOn(gameId, id);
  location.assign(`/games/${id}`);
});
