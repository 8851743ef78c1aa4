// The search. The index is fetched once, as the list of all results, and is filtered here.

import { get } from "/static/api.js";
import { $, notify, on } from "/static/page.js";
import { keep, recall } from "./address.js";

const field = $("#search input");
const list = $("#results ol");
let index;

/** Without case, accents or punctuation. Each character stays one, so that matches can be marked. */
const fold = (text) =>
  text.replace(/[^a-z0-9]/g, (letter) => {
    const [bare] = letter.toLowerCase().normalize("NFD");
    return /[a-z]/.test(bare) ? bare : " ";
  });
const squeeze = (text) => fold(text.normalize()).replaceAll(" ", "");

async function fetchIndex() {
  const all = document.createElement("ol");
  all.innerHTML = await get($("#search").dataset.index);
  return [...all.children].map((item) => ({
    item,
    names: [$("a", item).textContent, ...item.dataset.names.split("|")].map(squeeze),
    text: fold(item.textContent),
  }));
}

function loadIndex() {
  index ??= fetchIndex().catch((error) => {
    index = undefined;
    throw error;
  });
  return index;
}

/** Lower is better, and undefined is no match. */
function rank({ names, text }, words) {
  const whole = words.join("");
  if (names.includes(whole)) return 0;
  if (names.some((name) => name.startsWith(whole))) return 1;
  if (names.some((name) => words.every((word) => name.includes(word)))) return 2;
  if (text.includes(` ${words.join(" ")}`)) return 3;
  if (words.every((word) => text.includes(` ${word}`))) return 4;
  // Inside a word: wanted in a Hungarian compound, but "tie" is also in "mightiest".
  if (words.every((word) => text.includes(word))) return 5;
}

function mark(words) {
  const marks = new Highlight();
  const texts = document.createTreeWalker(list, NodeFilter.SHOW_TEXT);
  const pattern = new RegExp(words.filter((word) => word.length > 1).join("|") || "(?!)", "g");
  while (texts.nextNode()) {
    const node = texts.currentNode;
    for (const { index: start, 0: word } of fold(node.data).matchAll(pattern)) {
      const end = start + word.length;
      marks.add(
        new StaticRange({
          startContainer: node,
          startOffset: start,
          endContainer: node,
          endOffset: end,
        }),
      );
    }
  }
  CSS.highlights.set("found", marks);
}

async function search() {
  const entries = await loadIndex();
  const words = fold(field.value.normalize()).split(" ").filter(Boolean);
  const isSearching = field.value.trim() !== "";
  const found = (words.length ? entries : [])
    .map((entry) => ({ item: entry.item, rank: rank(entry, words) }))
    .filter((entry) => entry.rank !== undefined)
    .sort((one, other) => one.rank - other.rank);
  list.replaceChildren(...found.map(({ item }) => item));
  $("#found b").textContent = found.length;
  $("#found").hidden = !found.length;
  $("#nothing").hidden = found.length > 0;
  $("#results").hidden = !isSearching;
  $("#leaf").hidden = isSearching;
  $("#counts").textContent = isSearching ? $(found.length ? "#found" : "#nothing").textContent : "";
  if (CSS.highlights) mark(words);
}

on("focusin", "#search input", loadIndex);
on("input", "#search input", async () => {
  keep({ q: field.value.trim() });
  await search();
  scrollTo(0, 0);
});
// Results are already showing, so Enter goes on to them, which also puts a phone's keyboard away.
on("submit", "#search", () => $("a", list)?.focus());

addEventListener("pageshow", () => {
  field.value = recall("q");
  if (field.value) search().catch((error) => notify(error.message));
});
