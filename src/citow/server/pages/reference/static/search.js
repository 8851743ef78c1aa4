// The search. The server finds and orders the results, and says which of their words to mark.

import { get } from "/static/api.js";
import { $, notify, on } from "/static/page.js";
import { keep, recall } from "./address.js";

const field = $("#search input");
const list = $("#results ol");
let searching = Promise.resolve();
let shown = "";

/** Without case or accents, as the server gives its words. */
const fold = (word) => word.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");

function* marksIn(finding) {
  const words = finding.dataset.words.split(" ").filter((word) => word.length > 1);
  const texts = document.createTreeWalker(finding, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    for (const { index, 0: word } of node.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      if (!words.includes(fold(word))) continue;
      yield new StaticRange({
        startContainer: node,
        startOffset: index,
        endContainer: node,
        endOffset: index + word.length,
      });
    }
  }
}

function resultsFor(query) {
  const address = new URL($("#search").dataset.results, location);
  address.searchParams.set("q", query);
  return get(address.pathname + address.search);
}

async function showResults() {
  const query = field.value.trim();
  if (query === shown) return;
  list.innerHTML = query && (await resultsFor(query));
  shown = query;
  const found = [...list.children];
  $("#found b").textContent = found.length;
  $("#found").hidden = !found.length;
  $("#nothing").hidden = found.length > 0;
  $("#results").hidden = !query;
  $("#leaf").hidden = Boolean(query);
  $("#counts").textContent = query && $(found.length ? "#found" : "#nothing").textContent;
  CSS.highlights?.set("found", new Highlight(...found.flatMap((one) => [...marksIn(one)])));
}

/** One request at a time. Keys pressed meanwhile make one more. */
function search() {
  searching = searching.then(showResults).catch((error) => notify(error.message));
  return searching;
}

// The server builds its index at the first search, which need not wait for the first letter.
field.addEventListener("focus", () => resultsFor("").catch(() => {}), { once: true });
on("input", "#search input", async () => {
  keep({ q: field.value.trim() });
  await search();
  scrollTo(0, 0);
});
// Enter goes on to the results, which also puts a phone's keyboard away.
on("submit", "#search", async () => {
  await search();
  $("a", list)?.focus();
});

addEventListener("pageshow", () => {
  field.value = recall("q");
  search();
});
