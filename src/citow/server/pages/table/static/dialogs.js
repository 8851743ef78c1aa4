// Keeps the keyboard's place while dialogs open, change and close over a table that moves on.

import { markFresh } from "/static/fresh.js";
import { $, $$, on } from "/static/page.js";

const OPENERS = ["sheet", "card", "region"];
let opener = "";

const isFocusLost = () => !document.activeElement.closest("#table, dialog[open]");

on("focusin", "#table", (_, { target }) => {
  const name = OPENERS.find((one) => target.dataset[one]);
  opener = name ? `#table [data-${name}="${CSS.escape(target.dataset[name])}"]` : "";
});

// A sheet that takes the place of another takes the focused control with it.
on("sheet", "dialog[open]", (dialog) => isFocusLost() && $("[data-close]", dialog).focus());

for (const dialog of $$("dialog")) {
  dialog.addEventListener("close", () => {
    markFresh($("#table"));
    $(".announcer", dialog)?.replaceChildren();
    // The browser returns to the opener by itself, unless that has been drawn afresh meanwhile.
    for (const place of [opener && $(opener), $("#prompt, #play")]) {
      if (isFocusLost()) place?.focus?.({ preventScroll: true });
    }
  });
}
