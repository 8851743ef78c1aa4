// What this browser remembers: the keys to its games, and the player's preferences.

import { copyKeys, restoreKeys } from "./backup.js";

const DEVICE_KEY = "citow.key";
const GAME = "citow.game.";
const PREFERENCE = "citow.preference.";
// How the names begin of the preferences that are the player's, not the browser's.
const PERSONAL = ["name", "refused-keys", "invitation."];

export const deviceKey = () => localStorage.getItem(DEVICE_KEY);

/** With no `key`, this browser has no player. The roles of its last one go in any case. */
export function rememberDeviceKey(key) {
  for (const id of gameIds()) {
    const isLost = recordOf(id).roles.length && !Object.keys(linkTokens(id)).length;
    if (isLost) localStorage.removeItem(GAME + id);
    else store(id, { ...recordOf(id), roles: [], isOffered: false });
  }
  if (key) localStorage.setItem(DEVICE_KEY, key);
  else localStorage.removeItem(DEVICE_KEY);
  return backUp();
}

/**
 * `tokens` by god, `host` and `invitation`, which links are made of; the `roles` that this
 * browser's player has there, and whether the tokens were offered to them (`isOffered`); the last
 * version `seen`, when it was `opened`, and whether it was begun here from a review (`isPlayedOn`).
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

/** The seats' tokens and the host's, by role. */
export function linkTokens(id) {
  const { tokens, host } = recordOf(id);
  return { ...tokens, ...(host && { host }) };
}

function store(id, record) {
  localStorage.setItem(GAME + id, JSON.stringify(record));
}

export function remember(id, changes) {
  store(id, { ...recordOf(id), opened: Date.now(), ...changes });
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

/** All keys, and the player's name. Sets and other preferences stay. */
export function forgetEverything() {
  for (const id of gameIds()) localStorage.removeItem(GAME + id);
  for (const item of Object.keys(localStorage)) {
    if (PERSONAL.some((name) => item.startsWith(PREFERENCE + name))) localStorage.removeItem(item);
  }
  return rememberDeviceKey(null);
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
