// Every key to a game also opens its rematch, even for a player who was away when it began.

import { get } from "./api.js";
import { gameIds, recordOf, remember } from "./storage.js";

const MOST_GAMES = 60;

/** Only once, so that a key reissued since, or a game forgotten, stays as it is. */
export function passKeysOn(id, rematch) {
  const { tokens, host, invitation, push, passedOn } = recordOf(id);
  if (passedOn) return;
  const newer = recordOf(rematch);
  remember(id, { passedOn: true });
  remember(rematch, { host, invitation, push, ...newer, tokens: { ...tokens, ...newer.tokens } });
}

export async function followRematches() {
  const held = gameIds().filter((id) => {
    const { tokens, host, passedOn } = recordOf(id);
    return !passedOn && (host || Object.keys(tokens).length);
  });
  if (!held.length) return;
  const query = new URLSearchParams(held.slice(0, MOST_GAMES).map((id) => ["game", id]));
  const rematches = Object.entries(await get(`/parts/rematches?${query}`));
  for (const [id, rematch] of rematches) passKeysOn(id, rematch);
  // A rematch may have had its own.
  if (rematches.length) await followRematches();
}
