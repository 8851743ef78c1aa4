// A copy of this browser's keys in a cookie, which outlasts its storage; see pages/browser.py.
// It has the device's key, and each game as `ID/khorne=TOKEN&host=TOKEN`, with bars between them.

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

/** Hands what was copied to `keep` if the storage is new, and tells whether there was any. */
export async function restoreKeys(keep) {
  if (localStorage.getItem(COPIED) !== null) return false;
  const { keys } = await post(PATH);
  const items = keys.split("|").filter(Boolean);
  const isGame = (item) => item.includes("/");
  keep(
    items.find((item) => !isGame(item)),
    items.filter(isGame).map(read),
  );
  localStorage.setItem(COPIED, keys);
  return items.length > 0;
}

/** `games` are pairs of an id and its record. The first are copied, as many as fit. */
export async function copyKeys(deviceKey, games) {
  const fitting = [...(deviceKey ? [deviceKey] : []), ...games.flatMap(written)];
  while (fitting.join("|").length > ROOM) fitting.pop();
  const keys = fitting.sort().join("|");
  if (keys === localStorage.getItem(COPIED)) return;
  await request("PUT", PATH, { json: { keys } });
  localStorage.setItem(COPIED, keys);
}
