// The workshop's page. Each edit is stored at once, and the server then draws the view anew.

import { post } from "/static/api.js";
import { markFresh } from "/static/fresh.js";
import { morph } from "/static/morph.js";
import { $, $$, notify, on } from "/static/page.js";
import { put, valueIn } from "./drafts.js";
import { complain, keep, listSets, notOpened, openLink, openSet } from "./shelf.js";

const TYPING_MS = 250;
const SMALLEST_PRINT_PT = 3;

const page = $("#workshop");
const viewInAddress = () => Object.fromEntries(new URLSearchParams(location.search));
const queryOf = (view) => `?${new URLSearchParams(Object.entries(view).filter(([, it]) => it))}`;

let view = viewInAddress();
let shown = null; // the query of the view on the page
let editing = null; // the item whose form is on the page, and the draft that it was drawn from
let pressed = []; // the path of the part that a button has just added or removed
let queue = Promise.resolve();
let waiting = 0;
let isActing = false;
let typingTimer;

/** One request at a time. If the set changes meanwhile, here or in another tab, it is sent again. */
function draw(action) {
  if (waiting > 1 && !action) return queue;
  waiting += 1;
  page.setAttribute("aria-busy", true);
  queue = queue
    .then(async () => {
      const asking = () => JSON.stringify({ ...openSet(), view, action });
      const { item } = view;
      let asked;
      let answer;
      do {
        if (view.item !== item) action = undefined;
        asked = asking();
        answer = await post("/parts/workshop/view", JSON.parse(asked));
      } while (asked !== asking());
      if (answer.set) keep(answer.set);
      show(answer);
    })
    .catch(fail)
    .finally(() => {
      waiting -= 1;
      page.setAttribute("aria-busy", waiting > 0);
    });
  return queue;
}

/** A set that the server refuses whole can only be saved as a file, or exchanged for another. */
function fail(error) {
  if (error.code !== "bad-set") return (shown === null ? complain : notify)(error.message);
  complain(error.message);
  $("#view").replaceChildren();
  $("#rescue").hidden = false;
  delete page.dataset.view;
  shown = null;
}

function show(answer) {
  $("#rescue").hidden = true;
  view = answer.view;
  editing = answer.draft && { item: view.item, draft: answer.draft };
  const query = queryOf(view);
  history.replaceState(null, "", location.pathname + query.replace(/\?$/, ""));
  page.dataset.view = view.mode || (view.deck ? "deck" : "box");
  listSets();
  if (query === shown) update(answer.html);
  else arrive(answer.html);
  shown = query;
  if (answer.refused) notify(answer.refused);
  for (const card of $$(".ws-printed")) shrinkToFit(card);
}

function update(html) {
  const hadFocus = $("#view").contains(document.activeElement);
  morph($("#view"), html);
  for (const area of $$("textarea")) area.value = area.defaultValue;
  const part = nearestPart(pressed);
  if (part) reveal(part);
  else if ((hadFocus || pressed.length) && document.activeElement === document.body) land();
  pressed = [];
}

function arrive(html) {
  const wasOnward = document.activeElement.id === "onward";
  $("#view").innerHTML = html;
  if (shown === null) return;
  complain("");
  markFresh($("#view"));
  scrollTo(0, 0);
  if (wasOnward && $("#onward")) $("#onward").focus({ preventScroll: true });
  else land();
}

const land = () => $("#landing").focus({ preventScroll: true });

function nearestPart(path) {
  if (!path.length) return null;
  return document.getElementById(["part", ...path].join("-")) ?? nearestPart(path.slice(0, -1));
}

function reveal(part) {
  const control = part.matches("fieldset") ? $("select, input", part) : part;
  control.focus({ preventScroll: true });
  part.scrollIntoView({ block: "nearest" });
}

function shrinkToFit(card) {
  const face = $(".face", card);
  const overflows = () => face.scrollHeight > face.clientHeight;
  for (let size = 8; size >= SMALLEST_PRINT_PT && overflows(); size -= 0.25) {
    card.style.fontSize = `${size}pt`;
  }
}

function go(to) {
  view = to;
  history.pushState(null, "", location.pathname + queryOf(view));
  return draw();
}

function edit(control) {
  const set = openSet();
  set.drafts[editing.item] ??= editing.draft;
  put(set.drafts[editing.item], JSON.parse(control.dataset.path), valueIn(control));
  keep(set);
}

const isAgreed = ({ dataset }) => !dataset.confirm || confirm(dataset.confirm);

on("click", "button[data-path], [data-go]", (button) => {
  const { path, go: to } = button.dataset;
  if (path) edit(button);
  if (to) return go(JSON.parse(to));
  // Until it is redrawn, a second press would remove the next in the list.
  button.disabled = true;
  pressed = JSON.parse(path);
  return draw().finally(() => {
    button.disabled = false;
  });
});
on("input", "#view [data-path]", (control) => {
  edit(control);
  page.setAttribute("aria-busy", true);
  clearTimeout(typingTimer);
  typingTimer = setTimeout(draw, control.matches("[type=text], textarea") ? TYPING_MS : 0);
});
on("click", "[data-act]", async (button) => {
  if (isActing || !isAgreed(button)) return;
  isActing = true;
  await draw(button.dataset.act);
  isActing = false;
  $("[data-show]")?.click();
});
on("click", "#discard", (button) => {
  const set = openSet();
  if (editing.item in set.drafts) {
    if (!isAgreed(button)) return;
    delete set.drafts[editing.item];
    keep(set);
  }
  return go({ ...view, mode: "" });
});
on("click", "[data-show]", ({ dataset }) => reveal(document.getElementById(dataset.show)));
on("click", "#print", () => print());
on("input", "#search", (field) => {
  const wanted = field.value.toLowerCase().split(/\s+/);
  for (const card of $$("#found > li")) {
    card.hidden = !wanted.every((word) => card.textContent.toLowerCase().includes(word));
  }
});

document.addEventListener("set-chosen", () => {
  complain("");
  listSets();
  view = {};
  draw();
});
addEventListener("popstate", () => {
  view = viewInAddress();
  draw();
});
// A tab that is out of sight catches up when it is looked at again.
addEventListener(
  "storage",
  ({ key }) => key?.startsWith("citow.set.") && !document.hidden && draw(),
);
document.addEventListener("visibilitychange", () => document.hidden || draw());

listSets();
if (view.set) await openLink(view.set).catch(notOpened);
draw();
