// What this browser remembers: the keys to its games, and the player's preferences.

import { copyKeys, restoreKeys } from "./backup.js";

const GAME = "citow.game.";
const PREFERENCE = "citow.preference.";

/** `tokens` by god, `host`, `invitation`, the last version `seen`, and when it was `opened`. */
export function recordOf(id) {
  return { tokens: {}, ...JSON.parse(localStorage.getItem(GAME + id)) };
}

export function remember(id, changes) {
  const record = { ...recordOf(id), ...changes, opened: Date.now() };
  localStorage.setItem(GAME + id, JSON.stringify(record));
  if (["tokens", "host", "invitation"].some((keys) => keys in changes)) backUp();
}

/** Keeps the key to a seat; with no `token`, drops it. */
export function rememberSeat(id, god, token) {
  remember(id, { tokens: { ...recordOf(id).tokens, [god]: token } });
}

export function forget(id) {
  localStorage.removeItem(GAME + id);
  backUp();
}

/** The ids of this browser's games, the last opened first. */
export function gameIds() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(GAME))
    .map((key) => key.slice(GAME.length))
    .sort((a, b) => recordOf(b).opened - recordOf(a).opened);
}

export function preference(name, fallback) {
  return JSON.parse(localStorage.getItem(PREFERENCE + name)) ?? fallback;
}

export function prefer(name, value) {
  localStorage.setItem(PREFERENCE + name, JSON.stringify(value));
}

function restore(id, copy) {
  const held = recordOf(id);
  remember(id, { ...copy, ...held, tokens: { ...copy.tokens, ...held.tokens } });
}

let backingUp = Promise.resolve();

/** One at a time, so that the latest copy is the one that stays. The next page retries a failure. */
function backUp() {
  backingUp = backingUp
    .then(async () => {
      if (await restoreKeys(restore)) location.reload();
      else await copyKeys(gameIds().map((id) => [id, recordOf(id)]));
    })
    .catch(() => {});
}

backUp();
