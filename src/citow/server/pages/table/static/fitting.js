// A card in the tray is as wide as the hand allows, so its text is set as large as will fit.

import { $, $$ } from "/static/page.js";

// With the last, the text gives way to the picture: pointing at the card still shows all of it.
const FITS = ["roomy", "snug", "tight", "untold"];

export function fitCards() {
  for (const face of $$("#tray .face")) {
    for (const fit of FITS) {
      face.dataset.fit = fit;
      if (face.scrollHeight <= face.clientHeight) break;
    }
  }
}

new ResizeObserver(fitCards).observe($("#tray"));
