// The review: fetches a god's costliest moves, which take the server some seconds.

import { request } from "/static/api.js";
import { $, $$, on } from "/static/page.js";
import "/static/review/play-on.js";

const PATIENCE_MS = 300_000;

on("click", "[data-costliest]", async (button) => {
  for (const one of $$("[data-costliest]")) one.setAttribute("aria-pressed", one === button);
  const place = $("#costliest");
  const isWanted = () => button.getAttribute("aria-pressed") === "true";
  place.replaceChildren($("#judging").content.cloneNode(true));
  let found = "";
  try {
    found = await request("GET", button.dataset.costliest, { patience: PATIENCE_MS });
  } finally {
    if (isWanted()) place.innerHTML = found;
  }
});
