// My games: the player's, and those that this browser has only a link to.

import { get } from "/static/api.js";
import { showDates } from "/static/deadlines.js";
import { $, notify } from "/static/page.js";
import { asPlayer, joinGames, keyIfAny } from "/static/player.js";
import { showPush } from "/static/push.js";
import { followRematches } from "/static/rematches.js";
import { deviceKey, gameIds, linkTokens, recordOf } from "/static/storage.js";
import "./endings.js";

const REFRESH_MS = 20_000;
const games = $("#games");
let listed;

async function listGames() {
  await followRematches();
  await joinGames();
  const linked = gameIds()
    .filter((id) => !recordOf(id).roles.length)
    .slice(0, Number(games.dataset.limit))
    .map((id) => ["game", [id, ...Object.keys(linkTokens(id))].join(",")]);
  if (!linked.length && !deviceKey()) return games.replaceChildren();
  const list = await get(`/parts/games?${new URLSearchParams(linked)}`, deviceKey());
  if (list === listed || $(":popover-open", games)) return;
  const wasUnfolded = $("details", games)?.open;
  games.innerHTML = listed = list;
  if (wasUnfolded) $("details", games)?.toggleAttribute("open");
  showDates(games);
}

const tell = (error) => notify(error.message);

addEventListener("pageshow", async () => {
  // A device that has been shut out learns of it here.
  if (await keyIfAny()) await asPlayer("GET", "/api/player").catch(tell);
  await listGames().then(showPush).catch(tell);
});
addEventListener("ended", () => listGames().catch(tell));
// A failed refresh leaves the last list up; the next one tries again.
const refresh = () => document.hidden || listGames().catch(() => {});
setInterval(refresh, REFRESH_MS);
document.addEventListener("visibilitychange", refresh);
