import { request } from "/static/api.js";
import { $, on, whileDisabled } from "/static/page.js";
import "/static/phones/phones.js";
import "/static/players/my-games.js";
import { startGame } from "/static/start.js";
import { remember } from "/static/storage.js";

on("click", "[data-seats]", (button) =>
  whileDisabled(button, () => startGame({ seats: JSON.parse(button.dataset.seats) })),
);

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
