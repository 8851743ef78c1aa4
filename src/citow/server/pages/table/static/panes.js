// The tabs that share out the screen, and the map's zoom on a phone.

import { $, $$, on } from "/static/page.js";
import "./log.js";

const table = $("#table");
const viewport = $("#map-viewport");

/** A wide screen shows the log beside the map, until the chat takes its place. */
function markTabs() {
  for (const tab of $$("[data-tab]")) {
    const name = tab.dataset.tab;
    const isShown = name === "log" ? $("#log").offsetParent : name === table.dataset.pane;
    tab.ariaPressed = String(Boolean(isShown));
  }
}

function showPane(name) {
  table.dataset.pane = name;
  markTabs();
  if (name === "chat") table.classList.remove("has-unread");
}

export function uncoverMap() {
  if (!viewport.offsetParent) showPane("map");
}

/** Scrolls a zoomed map to `thing`; a map that fits does not move. */
export function bringIntoView(thing) {
  const box = thing.getBoundingClientRect();
  const frame = viewport.getBoundingClientRect();
  viewport.scrollBy(
    box.left + box.width / 2 - (frame.left + frame.width / 2),
    box.top + box.height / 2 - (frame.top + frame.height / 2),
  );
}

export function centreMap() {
  bringIntoView(viewport.firstElementChild);
}

// A list that is uncovered or resized shows its latest line.
const lists = new ResizeObserver((resized) => {
  for (const { target } of resized) target.scrollTop = target.scrollHeight;
  markTabs();
});
for (const list of $$("#log, #chat-lines")) lists.observe(list);

on("click", "[data-tab]", (tab) => showPane(tab.dataset.tab));
on("click", "#zoom", (button) => {
  button.ariaPressed = String(viewport.classList.toggle("is-whole"));
  centreMap();
});
