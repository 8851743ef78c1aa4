// The referee's page. Controls carry their edits, and the server knows what they mean.

import { markFresh } from "/static/fresh.js";
import { morph } from "/static/morph.js";
import { $, $$, notify, on } from "/static/page.js";
import { Editor } from "./editor.js";

const page = $("#referee");
const problem = $("#problem");
const editor = new Editor({
  mostEdits: Number(page.dataset.mostEdits),
  query: page.dataset.query,
  onBusy: (isBusy) => page.setAttribute("aria-busy", isBusy),
  show,
});
let lastSaid = [];
let isMovingOn = false;

const focusPane = () => ($("#ask") ?? $("#pane")).focus({ preventScroll: true });

/** Marks the region in hand on the map, and brings its button into a phone's narrow row. */
function showRegion() {
  const { selected } = $(".board-map").dataset;
  $(`.board [data-region="${selected}"]`)?.classList.add("selected");
  const row = $(".ref-regions");
  const chosen = $("[aria-pressed=true]", row);
  if (chosen) row.scrollLeft = chosen.offsetLeft - (row.clientWidth - chosen.offsetWidth) / 2;
}

/** What a press on the result would mean. It stays the same while one roll's dice are typed. */
const asked = () => $("#ask")?.dataset.asks;

function show(html) {
  const askedBefore = asked();
  const hadFocus = $("#editor").contains(document.activeElement);
  morph($("#editor"), html);
  if (askedBefore && asked() !== askedBefore) markFresh($("#editor"));
  for (const link of $$(".ref-rule")) link.search = page.dataset.query;
  problem.hidden = true;
  $("#undo").disabled = editor.history.length === 0;
  showRegion();
  const isLost = document.activeElement === document.body || !document.activeElement.offsetParent;
  if (hadFocus && isLost) focusPane();
  const said = $$("[data-say]").map((one) => one.textContent.trim());
  $("#said").textContent = said.filter((text) => !lastSaid.includes(text)).join(" ");
  lastSaid = said;
}

function complain(text) {
  problem.textContent = text;
  problem.hidden = false;
  problem.scrollIntoView({ block: "nearest" });
}

async function look(changes) {
  const { pane } = editor.focus;
  await editor.look(changes);
  if (pane !== editor.focus.pane) {
    if (page.getBoundingClientRect().top < 0) page.scrollIntoView();
    if ($("#pane").contains(document.activeElement)) focusPane();
  }
}

function valueIn(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "number") return Number(field.value);
  return field.type === "radio" ? null : JSON.parse(field.value);
}

on("click", "button[data-edit]", async (button) => {
  // A second press before the answer would go on from, or answer, what nobody has seen yet.
  if (!button.matches("[data-once]")) return editor.edit(JSON.parse(button.dataset.edit));
  if (isMovingOn) return;
  isMovingOn = true;
  await editor.edit(JSON.parse(button.dataset.edit)).finally(() => {
    isMovingOn = false;
  });
});
on("input", "input[type=number]", (field) => {
  field.dataset.typing = true;
});
on("change", ":is(input, select)[data-edit]", async (field) => {
  delete field.dataset.typing;
  if (field.matches("select") && field.value === "") return;
  await editor.edit({ value: valueIn(field), ...JSON.parse(field.dataset.edit) });
});
on("click", "[data-focus]", (control) => look(JSON.parse(control.dataset.focus)));
on("click", ".board [data-region]", ({ dataset }) =>
  look({ pane: "board", region: dataset.region }),
);
on("keydown", "body", (_, event) => {
  const isField = event.target.matches("input[type=number], select");
  const isPlain = !(isField || event.ctrlKey || event.altKey || event.metaKey);
  if (isPlain && /^[1-6]$/.test(event.key)) $(`[data-face="${event.key}"]`)?.click();
});

on("click", "#undo", () => editor.undo());
on("click", "#new", async () => {
  await editor.clear();
  notify(page.dataset.cleared, { good: true });
});
on("click", "#open", () => $("#file").click());
on("change", "#file", async (chooser) => {
  const [file] = chooser.files;
  chooser.value = "";
  try {
    if (file.size > Number(page.dataset.largestFile)) throw new Error(page.dataset.tooLarge);
    await editor.open(file);
  } catch (error) {
    const parts = { "%file": file.name, "%why": error.message };
    complain(page.dataset.notOpened.replace(/%file|%why/g, (part) => parts[part]));
  }
});
on("click", "#save", async () => {
  const file = new Blob([await editor.asToml()], { type: "application/toml" });
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: "position.toml" });
  link.click();
});

/** A card is set up once, so that a reload keeps what was done with it since. */
async function begin() {
  const card = new URLSearchParams(location.search).get("card");
  if (!card) return editor.look();
  history.replaceState(null, "", location.pathname + page.dataset.query);
  await editor.tryCard(card).catch(async (error) => {
    await editor.look();
    throw error;
  });
}

begin().catch((error) => complain(error.message));
