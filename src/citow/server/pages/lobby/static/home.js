import { request } from "/static/api.js";
import { $, on, whileDisabled } from "/static/page.js";
import "/static/phones/phones.js";
import "/static/players/my-games.js";
import { startGame } from "/static/start.js";
import { prefer, preference, remember } from "/static/storage.js";

const level = $("#level");
level.value = preference("level", level.value);
on("change", "#level", () => prefer("level", level.value));

on("click", "[data-play-as]", (button) => {
  const { playAs, rivals } = button.dataset;
  const bots = Object.fromEntries(rivals.split(" ").map((god) => [god, level.value]));
  return whileDisabled(button, () => startGame({ seats: { ...bots, [playAs]: "human" } }));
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
