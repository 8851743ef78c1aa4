// Which game this is, and through whose eyes this browser looks at it.

import { get } from "/static/api.js";
import { $, filled, notify, words } from "/static/page.js";
import { joinGame } from "/static/player.js";
import { keysTo, recordOf, remember, rememberSeat } from "/static/storage.js";

export const gameId = $("#table").dataset.game;
export const api = `/api/games/${gameId}`;
export const parts = `/parts/games/${gameId}`;

// With several seats at one screen, nobody's hand shows until its owner lifts the curtain.
let lifted = null;

export const record = () => ({ ...recordOf(gameId), ...keysTo(gameId) });
export const heldGods = () => Object.keys(record().tokens);
export const isHotSeat = () => heldGods().length > 1;
export const god = () => (isHotSeat() ? lifted : (heldGods()[0] ?? null));
export const token = () => record().tokens[god()];
/** For what any of this browser's seats may do, such as chatting. */
export const anyToken = () => token() ?? Object.values(record().tokens)[0];

export function liftCurtain(who) {
  lifted = who;
}

/** Only in this browser: the server is not told. */
export function leave(who) {
  rememberSeat(gameId, who, undefined);
  lifted = null;
}

/** A link that is likely somebody else's would show their hand, so it asks first. */
function isWanted({ god: who, seats }) {
  const { tokens, reissued = [] } = record();
  if (tokens[who] || !(heldGods().length || reissued.includes(who))) return true;
  const { name } = seats[who];
  const seat = name ? `${words.gods[who]} (${name})` : words.gods[who];
  return confirm(filled(words.adopt, { seat }));
}

/** Takes the keys out of a private link, so that they stay out of the address bar and history. */
async function adoptLink() {
  const { seat, host, invitation } = Object.fromEntries(
    new URLSearchParams(location.hash.slice(1)),
  );
  if (!seat && !host) return;
  try {
    const keys = [seat, host, invitation].map((key) => key && get(api, key));
    const [view] = await Promise.all(keys);
    if (view?.god && isWanted(view)) rememberSeat(gameId, view.god, seat);
    // The host's key never changes, so one that is held already is the right one.
    if (host && !recordOf(gameId).host)
      remember(gameId, { host, ...(invitation && { invitation }) });
  } catch (error) {
    notify(error.message);
    if (error.isTemporary) return;
  }
  history.replaceState(null, "", location.pathname);
}

/** Finds out which seats this browser can open, by a link or as its player. */
export async function findSeats() {
  await adoptLink();
  await joinGame(gameId).catch((error) => error.isTemporary || notify(error.message));
}
