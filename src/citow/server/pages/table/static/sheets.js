// Anything on the table can be picked up and read: cards, god sheets, regions, the seats.

import { markFresh } from "/static/fresh.js";
import { morph } from "/static/morph.js";
import { $, on } from "/static/page.js";
import { fetchShown } from "./asking.js";
import { answerAt } from "./picking.js";
import { refusalAt, showRefusal } from "./pointing.js";

const dialog = $("#sheet");
const body = $("#sheet-body");
const peek = $("#peek");
const faces = new Map();
let asked = 0;
let complete = () => {};

/** `step` adds to each sheet, before it is shown, what only this browser knows. */
export function completeSheets(step) {
  complete = step;
}

/** A `refusal` heads the sheet of a card that cannot be played. */
export async function openSheet(path, refusal) {
  const [ticket, wasShowing] = [++asked, isShowing(path)];
  const sheet = document.createElement("template");
  sheet.innerHTML = await fetchShown(path);
  await complete(sheet.content);
  if (ticket !== asked || (wasShowing && !dialog.open)) return;
  if (refusal) {
    const why = { className: "aside refusal", textContent: refusal };
    sheet.content.prepend(Object.assign(document.createElement("p"), why));
  }
  const isRedrawn = isShowing(path);
  // A redraw keeps the focus, a selected link and what is being typed.
  if (isRedrawn) morph(body, sheet.innerHTML);
  else body.replaceChildren(sheet.content);
  dialog.dataset.showing = path;
  dialog.dispatchEvent(new Event("sheet", { bubbles: true }));
  if (isRedrawn) return;
  markFresh(dialog);
  // What had the focus has just been replaced.
  if (dialog.open) $("[data-close]", dialog).focus();
  else dialog.showModal();
  dialog.scrollTop = 0;
}

/** Closes whatever may show a card of the hand, and drops a sheet that is still on its way. */
export function putCardsAway() {
  asked += 1;
  peek.replaceChildren();
  dialog.close();
  body.replaceChildren();
}

export const isShowing = (path) => dialog.open && dialog.dataset.showing === path;

function sheetOf({ dataset }) {
  if (dataset.sheet) return dataset.sheet;
  return dataset.card ? `cards/${dataset.card}` : `regions/${dataset.region}`;
}

on("click", ".legal, [data-sheet], [data-card], [data-region]", async (thing, { target }) => {
  const answer = answerAt(thing);
  if (answer) {
    // A pick lights up other things, perhaps the very region that it stands in.
    markFresh(thing.closest("#table > *"));
    return answer.click();
  }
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
