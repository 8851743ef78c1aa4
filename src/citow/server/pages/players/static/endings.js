// The ways out of a game, in My games and at the table. The window hears "ended" after each.

import { request } from "/static/api.js";
import { $, on } from "/static/page.js";
import { joinGame, releaseGame } from "/static/player.js";
import { forget, keysTo, rememberSeat } from "/static/storage.js";

const ENDINGS = {
  async leave(id, { tokens, host }) {
    for (const [god, token] of Object.entries(tokens)) {
      await request("DELETE", `/api/games/${id}/seats/${god}/claim`, { token });
      rememberSeat(id, god, undefined);
    }
    if (!host) forget(id);
  },
  "call-off": (id, { host }) => request("POST", `/api/games/${id}/call-off`, { token: host }),
  async delete(id, { host }) {
    await request("DELETE", `/api/games/${id}`, { token: host });
    forget(id);
  },
};

function tell(ending) {
  $(".endings:popover-open")?.hidePopover();
  dispatchEvent(new CustomEvent("ended", { detail: ending }));
}

on("click", "[data-ending]", async (button) => {
  const { ending, question } = button.dataset;
  if (!confirm(question)) return;
  const id = (button.closest("[data-game]") ?? $("#table")).dataset.game;
  // This device may never have opened the game.
  await joinGame(id);
  await ENDINGS[ending](id, keysTo(id));
  tell(ending);
});

on("click", "[data-forget]", async ({ dataset: { forget: id, question } }) => {
  if (!confirm(question)) return;
  await releaseGame(id);
  forget(id);
  tell("forget");
});
