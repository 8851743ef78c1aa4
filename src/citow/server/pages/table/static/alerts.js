// Telling a player that it is their turn: the tab's title, a bell, and Web Push.

import { request } from "/static/api.js";
import { $, notify, on, words } from "/static/page.js";
import { currentSubscription, showPush, worker } from "/static/push.js";
import { prefer, preference, remember } from "/static/storage.js";
import { ringBell } from "./bell.js";
import { api, gameId, record } from "./seat.js";

const title = document.title;
let wasAwaited;

export function alertTurn(isAwaited) {
  document.title = isAwaited ? `● ${words.yourTurn} · ${title}` : title;
  if (isAwaited && wasAwaited === false) ringBell();
  if (!isAwaited && wasAwaited) withdrawAlert();
  wasAwaited = isAwaited;
}

async function withdrawAlert() {
  const shown = await (await worker())?.getNotifications?.({ tag: gameId });
  for (const notification of shown ?? []) notification.close();
}

/** It names this browser's endpoint, since the seat's alerts may be going to another. */
export async function stopPush(who) {
  const { push: endpoint, tokens } = record();
  if (typeof endpoint !== "string") return;
  await request("DELETE", `${api}/push`, { token: tokens[who], json: { endpoint } });
}

/** The device's alerts cover its player's seats. One that is held by a link alone needs its own. */
async function pushLinkedSeats() {
  const { tokens, roles, push } = record();
  const json = preference("push") && (await currentSubscription())?.toJSON();
  if (!json || json.endpoint === push) return;
  for (const [who, token] of Object.entries(tokens)) {
    if (roles.includes(who)) continue;
    await request("PUT", `${api}/push`, { token, json });
    remember(gameId, { push: json.endpoint });
  }
}

const tell = (error) => notify(error.message);
export const keepPush = () => showPush().then(pushLinkedSeats).catch(tell);
addEventListener("push", () => pushLinkedSeats().catch(tell));

$("#sound").checked = preference("sound", true);

on("change", "#sound", (box) => {
  prefer("sound", box.checked);
  ringBell();
});
