// A correction, or the board when summoning ends. This phone keeps it until it is entered.

import { post } from "/static/api.js";
import { markFresh } from "/static/fresh.js";
import { morph } from "/static/morph.js";
import { $, $$, on } from "/static/page.js";
import { enter, gameId, page, parts, whileBusy } from "./game.js";

const KEPT = `citow.draft.${gameId}`;
const editor = $("#editor");
const edits = [];
let draft = JSON.parse(localStorage.getItem(KEPT));
let work = Promise.resolve();

function queued(task) {
  const done = whileBusy(() => work.then(task));
  work = done.catch(() => {});
  return done;
}

const keep = () => localStorage.setItem(KEPT, JSON.stringify(draft));

/** Taps that come faster than answers travel together, in order. */
async function draw() {
  if (!draft) return;
  const sent = edits.splice(0, Number(page.dataset.mostEdits));
  const [changes, place] = [draft.changes, { ...draft.place }];
  const isNewPane = editor.hidden || $(".books", editor).dataset.pane !== place.pane;
  const body = { changes, place, edits: sent, is_on_show: !isNewPane };
  const answer = await post(`${parts}/draft`, body);
  if (!draft) return;
  draft.changes = answer.changes;
  keep();
  if (isNewPane) editor.innerHTML = answer.html;
  else morphParts(answer.html);
  [editor.hidden, $("#screen").hidden] = [false, true];
  if (isNewPane) {
    turnTo(place.region, "instant");
    $(".panes [aria-pressed=true]").focus();
    markFresh(editor);
  }
  markRegion();
}

function morphParts(html) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const part of $$("[data-part]", fresh.content)) {
    morph($(`[data-part="${part.dataset.part}"]`, editor), part.innerHTML);
  }
}

function markRegion() {
  const { region } = draft.place;
  for (const one of $$("[data-region]", editor)) {
    one.classList.toggle("selected", one.dataset.region === region);
  }
  for (const tab of $$("[data-show]")) tab.ariaPressed = tab.dataset.show === region;
  const [row, tab] = [$(".region-tabs"), $(`[data-show="${region}"]`)];
  row.scrollLeft = tab.offsetLeft - (row.clientWidth - tab.offsetWidth) / 2;
}

function turnTo(region, behavior) {
  $("#pages")?.scrollTo({ left: $(`[data-page="${region}"]`).offsetLeft, behavior });
}

function close() {
  draft = null;
  edits.length = 0;
  localStorage.removeItem(KEPT);
  [editor.hidden, $("#screen").hidden] = [true, false];
  editor.replaceChildren();
  markFresh($("#screen"));
  $("#work").focus({ preventScroll: true });
}

/** After a reload or another phone's entry. A summoning that is over cannot be set any more. */
export function catchUp() {
  const step = $(".step").dataset;
  if (draft?.place.ends_summoning && (step.kind !== "turn" || step.round !== draft.round)) close();
  return queued(draw).catch((error) => {
    if (!error.isTemporary) close();
    throw error;
  });
}

function edit(change) {
  edits.push(change);
  return queued(() => edits.length && draw());
}

function editBy(field) {
  if (field.value === "") return;
  const typed = field.type === "number" ? Number(field.value) : field.checked;
  const value = field.matches("select") ? JSON.parse(field.value) : typed;
  return edit({ value, ...JSON.parse(field.dataset.edit) });
}

function look(changes) {
  Object.assign(draft.place, changes);
  return queued(draw);
}

on("click", "[data-correct]", ({ dataset }) => {
  const { round, latestRegion } = $(".step").dataset;
  const place = dataset.correct
    ? { ends_summoning: true, pane: "summoned", region: "norsca" }
    : { pane: "board", region: latestRegion };
  draft = { changes: {}, place, round };
  return queued(draw);
});
on("click", "[data-place]", ({ dataset }) => look(JSON.parse(dataset.place)));
on("click", "#editor :is([data-show], [data-region])", ({ dataset }) => {
  const region = dataset.show ?? dataset.region;
  return $("#pages") ? turnTo(region, "auto") : look({ pane: "board", region });
});
editor.addEventListener(
  "scroll",
  ({ target }) => {
    if (target.id !== "pages") return;
    const shown = target.children[Math.round(target.scrollLeft / target.clientWidth)];
    if (shown.dataset.page === draft.place.region) return;
    draft.place.region = shown.dataset.page;
    keep();
    markRegion();
  },
  { capture: true },
);

on("click", "button[data-edit]", ({ dataset }) => edit(JSON.parse(dataset.edit)));
// A phone's number pad may have no Enter key, so a number counts as it is typed.
on("input", "#editor input[type=number]", (field) => {
  field.dataset.typing = true;
  return editBy(field);
});
on("change", ":is(input, select)[data-edit]", (field) => {
  delete field.dataset.typing;
  return editBy(field);
});

on("click", "[data-cancel]", ({ dataset }) => {
  if (Object.keys(draft.changes).length === 0 || confirm(dataset.sure)) close();
});

/** `refresh` shows the game as it then is. */
export function onSave(refresh) {
  on("click", "[data-save]", () =>
    whileBusy(async () => {
      await queued(async () => {
        if (!draft) return;
        const { changes, place } = draft;
        await enter("corrections", { changes, ends_summoning: Boolean(place.ends_summoning) });
        close();
      }).finally(refresh);
    }),
  );
}
