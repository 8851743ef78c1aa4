// What this browser remembers: the keys to its games, and the player's preferences.

import { copyKeys, restoreKeys } from "./backup.js";

const DEVICE_KEY = "citow.key";
const GAME = "citow.game.";
const PREFERENCE = "citow.preference.";

export const deviceKey = () => localStorage.getItem(DEVICE_KEY);

/** With no `key`, this browser has no player. */
export function rememberDeviceKey(key) {
  if (key) localStorage.setItem(DEVICE_KEY, key);
  else localStorage.removeItem(DEVICE_KEY);
  return backUp();
}

/**
 * `tokens` by god, `host` and `invitation`, which links are made of; the `roles` that this
 * browser's player has there; the last version `seen`, and when it was `opened`.
 */
export function recordOf(id) {
  return { tokens: {}, roles: [], ...JSON.parse(localStorage.getItem(GAME + id)) };
}

/** What requests are sent with: `tokens` by god, and `host`. Never show these in a link. */
export function keysTo(id) {
  const { tokens, host, roles } = recordOf(id);
  const held = deviceKey() ? roles.map((role) => [role, `${deviceKey()}.${role}`]) : [];
  const { host: asHost, ...asSeats } = Object.fromEntries(held);
  return { tokens: { ...tokens, ...asSeats }, host: asHost ?? host };
}

export function remember(id, changes) {
  const record = { ...recordOf(id), ...changes, opened: Date.now() };
  localStorage.setItem(GAME + id, JSON.stringify(record));
  if (["tokens", "host", "invitation"].some((keys) => keys in changes)) backUp();
}

/** Keeps the key to a seat; with no `token`, drops it. */
export function rememberSeat(id, god, token) {
  const { tokens, roles } = recordOf(id);
  remember(id, {
    tokens: { ...tokens, [god]: token },
    roles: roles.filter((role) => role !== god),
  });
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

function restore(key, games) {
  if (key && !deviceKey()) localStorage.setItem(DEVICE_KEY, key);
  for (const [id, copy] of games) {
    const held = recordOf(id);
    remember(id, { ...copy, ...held, tokens: { ...copy.tokens, ...held.tokens } });
  }
}

let backingUp = Promise.resolve();

/** One at a time, so that the latest copy is the one that stays. The next page retries a failure. */
export function backUp() {
  backingUp = backingUp
    .then(async () => {
      if (await restoreKeys(restore)) location.reload();
      else
        await copyKeys(
          deviceKey(),
          gameIds().map((id) => [id, recordOf(id)]),
        );
    })
    .catch(() => {});
  return backingUp;
}

backUp();
