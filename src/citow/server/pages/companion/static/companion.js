// The companion's page. The server draws each step with its entries, so this knows no rules.

import { get, post } from "/static/api.js";
import { markFresh } from "/static/fresh.js";
import { $, $$, notify, on, words } from "/static/page.js";
import { showOnPhones } from "/static/phones/phones.js";
import { recordOf, remember } from "/static/storage.js";
import { listen } from "/static/table/stream.js";
import { catchUp, onSave } from "./editor.js";
import { adoptKey, enter, gameId, key, page, parts, version, whileBusy } from "./game.js";

const screen = $("#screen");
const sheet = $("#sheet");
let isEntering = false;
let isBehind = false;

// Showing the game

const answersOnShow = () => $$("[data-step]:not([hidden]) [data-target]");

function showStep(name) {
  for (const step of $$("[data-step]")) step.hidden = step.dataset.step !== name;
  for (const lit of $$(".legal, .focus", screen)) lit.classList.remove("legal", "focus");
  const { lit } = $(".board-map", screen).dataset;
  for (const thing of lit ? $$(lit, screen) : []) thing.classList.add("focus");
  for (const { dataset } of key() ? answersOnShow() : []) {
    $(dataset.target, screen)?.classList.add("legal");
  }
}

/** What a tap would mean. It stays the same while the tokens or one roll's dice go in. */
const asked = () => $(".step")?.dataset.asks;

const stepInSight = new IntersectionObserver(
  (changes) => {
    $(".onward").hidden = changes.at(-1).isIntersecting;
  },
  { rootMargin: "0px 0px -110px" },
);

function show(html) {
  const [before, scrolled] = [asked(), $$(".books, .work", screen).map((one) => one.scrollTop)];
  const ticks = $$("[data-tick]").map((box) => box.checked);
  const hadFocus = screen.contains(document.activeElement);
  screen.innerHTML = html;
  showStep("");
  stepInSight.disconnect();
  stepInSight.observe($(".step"));
  for (const [at, box] of $$("[data-tick]").entries()) box.checked = ticks[at];
  if (asked() === before) {
    for (const [at, one] of $$(".books, .work", screen).entries()) one.scrollTop = scrolled[at];
  } else markFresh($("#work"));
  if (hadFocus) $("#work").focus({ preventScroll: true });
  $("#said").textContent = $$("[data-say]", screen)
    .map((one) => one.textContent)
    .join(" ");
}

function refresh() {
  return whileBusy(async () => {
    isBehind = true;
    const answer = await get(parts);
    isBehind = false;
    if (answer.version <= version()) return;
    page.dataset.version = answer.version;
    show(answer.html);
    await catchUp();
  });
}

// Entering

/** One at a time: a second tap would answer a step that nobody has seen. */
async function send(what, body) {
  if (isEntering) return;
  isEntering = true;
  await whileBusy(() => enter(what, body).finally(refresh)).finally(() => {
    isEntering = false;
  });
}

on("click", "[data-move]", (button) => {
  const box = button.closest("[data-may-be-by-hand]")?.closest("[data-step]");
  const isByHand = box && $("[data-by-hand]", box).checked;
  return send("moves", { move: button.dataset.move + (isByHand ? " by hand" : "") });
});
on("click", "[data-next]", ({ dataset }) => {
  showStep(dataset.next);
  markFresh($(".step"));
  const shown = $("[data-step]:not([hidden])");
  $("button:enabled", shown).focus({ preventScroll: true });
  shown.scrollIntoView({ block: "nearest" });
});
on("click", ".onward", () => $(".step").scrollIntoView({ block: "nearest", behavior: "smooth" }));
on("click", "[data-done]", () => send("done"));
on("click", "[data-undo]", ({ dataset }) => {
  if (dataset.sure && !confirm(dataset.sure)) return;
  sheet.close();
  return send("undo", { entry: Number(dataset.undo) || null });
});
onSave(refresh);

// Reading

async function read(path) {
  $("#sheet-body").innerHTML = await get(path);
  if (sheet.open) $("[data-close]", sheet).focus();
  else sheet.showModal();
  sheet.scrollTop = 0;
  markFresh(sheet);
}

const READABLE = ".legal, [data-sheet], [data-card], [data-region]";
on("click", `:is(#screen, #sheet) :is(${READABLE})`, (thing) => {
  const lit = thing.closest(".legal");
  if (lit)
    return answersOnShow()
      .find(({ dataset }) => lit.matches(dataset.target))
      .click();
  const { sheet: named, card, region } = thing.dataset;
  const name = named ?? (card ? `cards/${card}` : `regions/${region}`);
  return read(`/parts/games/${gameId}/${version()}/${name}`);
});
on("click", "[data-log]", () => read(`${parts}/log`));
on("click", "[data-reasons]", ({ dataset }) => read(`${parts}/reasons/${dataset.reasons}`));
on("click", "[data-share]", async () => {
  if (key() && !recordOf(gameId).host && confirm(words.renewKey)) {
    const { token } = await post(`/api/games/${gameId}/host-link`, {}, key());
    remember(gameId, { host: token });
  }
  const { host } = recordOf(gameId);
  await showOnPhones(`/companion/${gameId}${host ? `#${host}` : ""}`);
});
on("click", "#open-menu", () => $("#menu").showModal());

// Staying with the game

/** A browser lets go of the lock whenever the page is hidden, and has none over plain HTTP. */
async function stayAwake() {
  if (document.hidden) return;
  const lock = await navigator.wakeLock?.request("screen").catch(() => null);
  $("#may-sleep").hidden = Boolean(lock);
}

const follow = () => refresh().catch((error) => error.isTemporary || notify(error.message));

document.addEventListener("visibilitychange", stayAwake);
addEventListener("hashchange", adoptKey);
stayAwake();
await adoptKey();
await follow();
listen({
  api: `/api/games/${gameId}`,
  version,
  onChange: (entry) => entry.version > version() && follow(),
  onChat: () => {},
  onConnection(isOpen) {
    $("#reconnecting").hidden = isOpen;
    if (isOpen && isBehind) follow();
  },
});
