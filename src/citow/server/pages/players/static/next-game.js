// At the table: the way to the next game that waits for this player.

import { get } from "/static/api.js";
import { $, $$ } from "/static/page.js";
import { deviceKey } from "/static/storage.js";

const REFRESH_MS = 30_000;
const here = $("#table").dataset.game;
let next;
let askedAt = -Infinity;

function show() {
  for (const link of $$("[data-next-game]")) {
    link.hidden = !next;
    if (next) link.href = `/games/${next.id}`;
  }
}

/** The server draws the link hidden, and only while this table waits for somebody else. */
export async function offerNextGame() {
  show();
  const isDue = performance.now() - askedAt > REFRESH_MS / 2;
  if (!isDue || !deviceKey() || document.hidden || !$$("[data-next-game]").length) return;
  askedAt = performance.now();
  // Nobody asked for it, so its failure needs no notice.
  const games = await get("/api/player/games?finished=0", deviceKey()).catch(() => []);
  next = games.find((game) => game.my_turn && game.id !== here);
  show();
}

setInterval(offerNextGame, REFRESH_MS);
document.addEventListener("visibilitychange", offerNextGame);
