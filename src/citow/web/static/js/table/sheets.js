// Anything on the table can be picked up and read: cards, god sheets, regions, the seats.

import { get } from "../api.js";
import { $, on } from "../page.js";
import { answerAt } from "./picking.js";
import { parts, token } from "./seat.js";

const dialog = $("#sheet");
const peek = $("#peek");
const faces = new Map();

// Sheets show the table as the player sees it, which may be an earlier version.
function fetchSheet(path) {
  return get(`${parts}/${$("#table").dataset.version}/${path}`, token());
}

export async function openSheet(path) {
  $("#sheet-body").innerHTML = await fetchSheet(path);
  dialog.dataset.showing = path;
  dialog.dispatchEvent(new Event("sheet", { bubbles: true }));
  if (dialog.open) return;
  dialog.showModal();
  dialog.scrollTop = 0;
}

export const isShowing = (path) => dialog.open && dialog.dataset.showing === path;

function sheetOf({ dataset }) {
  if (dataset.sheet) return dataset.sheet;
  return dataset.card ? `cards/${dataset.card}` : `regions/${dataset.region}`;
}

on("click", ".legal, [data-sheet], [data-card], [data-region]", (thing) => {
  const answer = answerAt(thing);
  if (answer) return answer.click();
  // A near miss while placing something should not bury the map under a sheet.
  if (thing.matches(".is-placing [data-region]")) return;
  return openSheet(sheetOf(thing));
});

on("click", "dialog", (clicked, { target, clientX: x, clientY: y }) => {
  const box = clicked.getBoundingClientRect();
  const isOutside = x < box.left || x > box.right || y < box.top || y > box.bottom;
  if (target === clicked && isOutside) clicked.close();
});

on("pointerover", "body", async (_, { target, pointerType }) => {
  const thing = pointerType === "mouse" && target.closest("#table [data-card]");
  if (!thing) return peek.replaceChildren();
  const { card } = thing.dataset;
  if (!faces.has(card)) faces.set(card, fetchSheet(`faces/${card}`));
  // Hovering is no request, so its failure needs no notice.
  const face = await faces.get(card).catch(() => void faces.delete(card));
  if (!face || !thing.matches(":hover")) return;
  peek.innerHTML = face;
  peek.classList.toggle("beside-log", Boolean(thing.closest("#log")));
});
