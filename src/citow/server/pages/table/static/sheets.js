// Anything on the table can be picked up and read: cards, god sheets, regions, the seats.

import { $, on } from "/static/page.js";
import { fetchShown } from "./asking.js";
import { answerAt } from "./picking.js";
import { refusalAt, showRefusal } from "./pointing.js";

const dialog = $("#sheet");
const peek = $("#peek");
const faces = new Map();
let asked = 0;

/** A `refusal` heads the sheet of a card that cannot be played. */
export async function openSheet(path, refusal) {
  const ticket = ++asked;
  const sheet = await fetchShown(path);
  if (ticket !== asked) return;
  const body = $("#sheet-body");
  const isAnother = dialog.dataset.showing !== path;
  body.innerHTML = sheet;
  if (refusal) {
    const why = { className: "aside refusal", textContent: refusal };
    body.prepend(Object.assign(document.createElement("p"), why));
  }
  dialog.dataset.showing = path;
  dialog.dispatchEvent(new Event("sheet", { bubbles: true }));
  if (dialog.open && !isAnother) return;
  // What had the focus has just been replaced.
  if (dialog.open) $("[data-close]", dialog).focus();
  else dialog.showModal();
  dialog.scrollTop = 0;
}

export const isShowing = (path) => dialog.open && dialog.dataset.showing === path;

function sheetOf({ dataset }) {
  if (dataset.sheet) return dataset.sheet;
  return dataset.card ? `cards/${dataset.card}` : `regions/${dataset.region}`;
}

on("click", ".legal, [data-sheet], [data-card], [data-region]", async (thing, { target }) => {
  const answer = answerAt(thing);
  if (answer) return answer.click();
  const refusal = thing.closest("#tray, .board") && (await refusalAt(target));
  if (refusal && !thing.matches(".held-card")) return showRefusal(refusal);
  // A near miss while placing something should not bury the map under a sheet.
  if (thing.matches(".is-placing [data-region]")) return;
  return openSheet(sheetOf(thing), refusal?.reason);
});

on("click", "dialog", (clicked, { target, clientX: x, clientY: y }) => {
  const box = clicked.getBoundingClientRect();
  const isOutside = x < box.left || x > box.right || y < box.top || y > box.bottom;
  if (target === clicked && isOutside) clicked.close();
});

async function peekAt(thing) {
  if (!thing) return peek.replaceChildren();
  const { card } = thing.dataset;
  if (!faces.has(card)) faces.set(card, fetchShown(`faces/${card}`));
  // Pointing is no request, so its failure needs no notice.
  const face = await faces.get(card).catch(() => void faces.delete(card));
  if (!face || !thing.matches(":hover, :focus-visible")) return;
  peek.innerHTML = face;
  peek.classList.toggle("beside-log", Boolean(thing.closest("#log")));
}

on("pointerover", "body", (_, { target, pointerType }) =>
  peekAt(pointerType === "mouse" && target.closest("#table [data-card]")),
);
on("focusin", "#table [data-card]:focus-visible", peekAt);
on("focusout", "#table [data-card]", () => peekAt(null));
