// Which game this is, its key, and the entries that this phone makes.

import { get, post } from "/static/api.js";
import { $, notify } from "/static/page.js";
import { joinGame } from "/static/player.js";
import { keysTo, remember } from "/static/storage.js";

export const page = $("#companion");
export const gameId = page.dataset.game;
export const parts = `/parts/companion/${gameId}`;
export const key = () => keysTo(gameId).host;
/** The version on show. An entry names it, so two phones cannot enter one thing twice. */
export const version = () => Number(page.dataset.version ?? 0);

export const enter = (what, body) =>
  post(`${parts}/${what}`, { version: version(), ...body }, key());

/** Takes the key out of the QR code's link, so that it stays out of the address bar. */
export async function adoptKey() {
  const given = location.hash.slice(1);
  try {
    if (given) await get(`/api/games/${gameId}`, given);
    remember(gameId, given ? { host: given } : {});
    history.replaceState(null, "", location.pathname);
    await joinGame(gameId);
  } catch (error) {
    notify(error.message);
  }
  document.body.classList.toggle("watching", !key());
}

let waiting = 0;

export async function whileBusy(work) {
  waiting += 1;
  page.ariaBusy = true;
  try {
    return await work();
  } finally {
    waiting -= 1;
    page.ariaBusy = waiting > 0;
  }
}
