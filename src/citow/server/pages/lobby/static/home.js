import { get, request } from "/static/api.js";
import { $, notify, on, whileDisabled, words } from "/static/page.js";
import "/static/phones/phones.js";
import { followRematches } from "/static/rematches.js";
import { startGame } from "/static/start.js";
import { forget, gameIds, recordOf, remember } from "/static/storage.js";

const REFRESH_MS = 20_000;
const games = $("#games");
let listed;

async function listGames() {
  await followRematches();
  const held = gameIds()
    .slice(0, Number(games.dataset.limit))
    .map((id) => ["game", [id, ...Object.keys(recordOf(id).tokens)].join(",")]);
  const list = held.length ? await get(`/parts/games?${new URLSearchParams(held)}`) : "";
  if (list !== listed) games.innerHTML = list;
  listed = list;
}

on("click", "[data-seats]", (button) =>
  whileDisabled(button, () => startGame({ seats: JSON.parse(button.dataset.seats) })),
);

on("click", "[data-forget]", (button) => {
  if (!confirm(words.forget)) return;
  forget(button.dataset.forget);
  return listGames();
});

on("click", "#import", () => $("#import-file").click());
on("change", "#import-file", async (input) => {
  try {
    const { id } = await request("POST", "/api/imports", { file: input.files[0] });
    remember(id, {});
    location.assign(`/games/${id}/replay`);
  } finally {
    input.value = "";
  }
});

addEventListener("pageshow", () => listGames().catch((error) => notify(error.message)));
// A failed refresh leaves the last list up; the next one tries again.
setInterval(() => document.hidden || listGames().catch(() => {}), REFRESH_MS);
