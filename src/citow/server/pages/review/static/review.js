// The review: fetches a god's costliest moves, which take the server some seconds.

import { request } from "/static/api.js";
import { $, $$, on } from "/static/page.js";
import "/static/review/play-on.js";

const PATIENCE_MS = 300_000;
const buttons = $$("[data-costliest]");

on("click", "[data-costliest]", async (button) => {
  for (const one of buttons) one.ariaPressed = String(one === button);
  const place = $("#costliest");
  const isWanted = () => button.ariaPressed === "true";
  place.replaceChildren($("#judging").content.cloneNode(true));
  history.replaceState(null, "", `#${button.value}`);
  try {
    const found = await request("GET", button.dataset.costliest, { patience: PATIENCE_MS });
    if (isWanted()) place.innerHTML = found;
  } catch (error) {
    if (isWanted()) place.replaceChildren();
    button.ariaPressed = "false";
    throw error;
  }
});

// The address names the god, so that its moves are there again after trying one.
buttons.find((button) => location.hash === `#${button.value}`)?.click();
