// A copy of this browser's keys in a cookie, which outlasts its storage; see pages/browser.py.
// Each game is written as `ID/khorne=TOKEN&host=TOKEN`, with bars between the games.

import { post, request } from "./api.js";

const PATH = "/parts/keys";
const ROOM = 3900;
// What the cookie holds. Without this item the storage is new, or has been erased.
const COPIED = "citow.copied";

function written([id, { tokens, host, invitation }]) {
  const keys = Object.entries({ ...tokens, host, invitation }).filter(([, key]) => key);
  return keys.length ? [`${id}/${new URLSearchParams(keys)}`] : [];
}

function read(game) {
  const [id, keys] = game.split("/");
  const { host, invitation, ...tokens } = Object.fromEntries(new URLSearchParams(keys));
  return [id, { tokens, host, invitation }];
}

/** Hands each copied game to `keep` if the storage is new, and tells whether there were any. */
export async function restoreKeys(keep) {
  if (localStorage.getItem(COPIED) !== null) return false;
  const { keys } = await post(PATH);
  const games = keys.split("|").filter(Boolean).map(read);
  for (const [id, record] of games) keep(id, record);
  localStorage.setItem(COPIED, keys);
  return games.length > 0;
}

/** `games` are pairs of an id and its record. The first are copied, as many as fit. */
export async function copyKeys(games) {
  const fitting = games.flatMap(written);
  while (fitting.join("|").length > ROOM) fitting.pop();
  const keys = fitting.sort().join("|");
  if (keys === localStorage.getItem(COPIED)) return;
  await request("PUT", PATH, { json: { keys } });
  localStorage.setItem(COPIED, keys);
}
