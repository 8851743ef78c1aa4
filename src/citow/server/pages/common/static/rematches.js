// Every key to a game also opens its rematch, even for a player who was away when it began.

import { get } from "./api.js";
import { gameIds, recordOf, remember } from "./storage.js";

const MOST_GAMES = 60;

/** Each key is passed on once, so that a seat left since, or a game forgotten, stays so. */
function keysToPassOn(id) {
  const { tokens, host, passedKeys = [] } = recordOf(id);
  const names = [...Object.keys(tokens), ...(host ? ["host"] : [])];
  return names.filter((name) => !passedKeys.includes(name));
}

/** `names` are gods and "host". A key that the rematch has already is the newer, and stays. */
function passOn(id, rematch, names) {
  const { tokens, host, invitation, passedKeys = [] } = recordOf(id);
  const seats = Object.entries(tokens).filter(([god]) => names.includes(god));
  const newer = recordOf(rematch);
  remember(id, { passedKeys: [...passedKeys, ...names] });
  remember(rematch, {
    ...(names.includes("host") && { host, invitation }),
    ...newer,
    tokens: { ...Object.fromEntries(seats), ...newer.tokens },
  });
}

/** For a player who asks for the rematch: with every key, passed on before or not. */
export function passKeysOn(id, rematch) {
  remember(id, { passedKeys: [] });
  passOn(id, rematch, keysToPassOn(id));
}

export async function followRematches() {
  const held = gameIds().filter((id) => keysToPassOn(id).length);
  if (!held.length) return;
  const query = new URLSearchParams(held.slice(0, MOST_GAMES).map((id) => ["game", id]));
  const rematches = Object.entries(await get(`/parts/rematches?${query}`));
  for (const [id, rematch] of rematches) passOn(id, rematch, keysToPassOn(id));
  // A rematch may have had its own.
  if (rematches.length) await followRematches();
}
