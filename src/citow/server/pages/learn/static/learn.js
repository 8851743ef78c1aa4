import { get } from "/static/api.js";
import { $, notify, on, whileDisabled } from "/static/page.js";
import { startGame } from "/static/start.js";
import { gameIds, recordOf } from "/static/storage.js";

const GUIDED_GAMES = "/parts/guided-games";
const resume = $("#resume");

async function offerToResume() {
  const begun = gameIds().filter((id) => Number.isInteger(recordOf(id).lesson));
  const query = new URLSearchParams(begun.slice(0, resume.dataset.limit).map((id) => ["game", id]));
  const [latest] = begun.length ? await get(`${GUIDED_GAMES}?${query}`) : [];
  resume.hidden = !latest;
  if (latest) resume.href = `/games/${latest}`;
}

on("click", "#begin", (button) => whileDisabled(button, () => startGame({}, GUIDED_GAMES)));
addEventListener("pageshow", () => offerToResume().catch((error) => notify(error.message)));
