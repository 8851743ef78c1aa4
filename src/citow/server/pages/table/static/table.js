// The live table: keeps the page in step with the game, and sends the player's moves.

import { get, request } from "/static/api.js";
import { keepTime } from "/static/deadlines.js";
import { markFresh } from "/static/fresh.js";
import { $, $$, notify, on } from "/static/page.js";
import { offerNextGame } from "/static/players/next-game.js";
import { followRematches } from "/static/rematches.js";
import { remember } from "/static/storage.js";
import { alertTurn, keepPush } from "./alerts.js";
import { followTheGame } from "./announcer.js";
import { showChatLine } from "./chat.js";
import { showCountdown } from "./clock.js";
import { showLesson } from "./guide.js";
import { closeHint, offerHint } from "./hint.js";
import "./menu.js";
import { queue, showPlanning, wantsToPlan } from "./orders.js";
import { centreMap } from "./panes.js";
import { showOutcome, writeLog } from "./parts.js";
import { forgetPick, offer, stopPicking } from "./picking.js";
import { clearStage, playOut, skip, stopSkipping, wantsAnimation } from "./playback.js";
import { pointAt } from "./pointer.js";
import * as seat from "./seat.js";
import "./seats.js";
import { isShowing, openSheet, putCardsAway } from "./sheets.js";
import { listen } from "./stream.js";
import { takeBack } from "./undo.js";

const RETRY_MS = 1500;
// The sheets that follow the game while they are open.
const LIVE_SHEETS = ["seats", "clock", "orders"];
const table = $("#table");
let shown = { version: 0, digests: "" };
let shownTo = "";
let latest = 0;
let isStale = false;
let catchingUp = null;
let sending = null;
let isUndoing = false;

const awaitsUs = (update) => seat.heldGods().includes(update.awaited);
const isPlayedOut = (update) => update.frames.some((frame) => frame.ms);
const isBehind = () => !shown.is_held && shown.version < latest;

function showConnection(isUp) {
  $("#reconnecting").hidden = isUp;
}

function setBusy(isBusy) {
  table.ariaBusy = String(isBusy);
  $("#prompt").inert = isBusy;
  if (!isBusy) return;
  stopPicking();
  closeHint();
  offerHint(false);
  pointAt([]);
}

async function fetchUpdate() {
  // The log was written for other seats, and may name cards that a newcomer must not see.
  if (shownTo !== seat.heldGods().join()) shown = { version: 0, digests: shown.digests };
  shownTo = seat.heldGods().join();
  const animate = wantsAnimation() && (shown.version > 0 || !seat.record().seen);
  const query = new URLSearchParams({ after: shown.version, animate, digests: shown.digests });
  if (Number.isInteger(shown.events)) query.set("events", shown.events);
  query.set("lesson", seat.record().lesson ?? 0);
  for (const god of seat.heldGods()) query.append("held", god);
  const [god, token, wantedPlan] = [seat.god(), seat.token(), wantsToPlan()];
  if (wantedPlan) query.set("planning", true);
  try {
    const update = await get(`${seat.parts}/update?${query}`, token);
    if (update.now) keepTime(update.now);
    return { ...update, god, wantedPlan };
  } catch (error) {
    if (error.code !== "bad-token" || !token) throw error;
    // The seat was freed or its link reissued. If that was our own doing, we know it by then.
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (seat.token() === token) {
      seat.leave(god);
      notify(error.message);
    }
    return fetchUpdate();
  }
}

function moveCurtain(god) {
  seat.liftCurtain(god);
  setBusy(true);
  isStale = true;
}

/** At a shared screen a hand is covered as the game moves on, unless its god decides again at once. */
function endsTheLook(update) {
  const isOnShow = seat.isHotSeat() && update.god && update.god === shown.god;
  const decidesAgain = update.awaited === update.god && !isPlayedOut(update);
  return isOnShow && update.version > shown.version && !decidesAgain;
}

async function present(update) {
  // Either way the page must look again, through other eyes.
  if (update.god !== seat.god()) return void refresh();
  if (endsTheLook(update)) return moveCurtain(null);
  if (shown.god && shown.god !== update.god && !isShowing("seats")) putCardsAway();
  LIVE_SHEETS.filter(isShowing).forEach(showSheet);
  if (isPlayedOut(update)) setBusy(true);
  await playOut(update.frames);
  showOutcome(update);
  showPlanning(update);
  showCountdown();
  writeLog(update.log, { afresh: update.is_whole_log });
  if (update.version !== shown.version) closeHint();
  // A game goes back if the server was restored from a backup.
  if (update.version < shown.version) latest = 0;
  shown = update;
  alertTurn(awaitsUs(update));
  latest = Math.max(latest, update.latest);
  table.dataset.version = update.version;
  table.classList.toggle("is-seated", seat.heldGods().length > 0);
  if (seat.heldGods().length)
    remember(seat.gameId, { seen: update.version, lesson: update.lesson });
}

async function catchUp() {
  const before = shown;
  while (isStale || isBehind()) {
    isStale = false;
    try {
      await present(await fetchUpdate());
      showConnection(true);
    } catch (error) {
      if (!error.isTemporary) {
        notify(error.message);
        break;
      }
      showConnection(false);
      isStale = true;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  catchingUp = null;
  settle(before);
}

function settle(before) {
  clearStage();
  if (shown.awaited || shown.is_over || shown.is_held) stopSkipping();
  const isRedrawn = table.ariaBusy === "true" || shown.version !== before.version;
  setBusy(false);
  // The forecast is about a stored version, so part of the way through one it stays hidden.
  if (Number.isInteger(shown.events)) stopPicking();
  else offer();
  if (isRedrawn) markFresh(...$$(".dock, #guide, #table > :has(.legal)"));
  if (awaitsUs(shown) && document.activeElement === document.body) {
    $("#prompt").focus({ preventScroll: true });
  }
  offerHint(Boolean(shown.awaited) && shown.awaited === seat.god());
  showLesson();
  offerNextGame();
  if (shown.is_over && (!before.is_over || isShowing("result"))) showSheet("result");
}

function showSheet(path) {
  openSheet(path).catch((error) => notify(error.message));
}

function refresh() {
  isStale = true;
  catchingUp ??= catchUp();
  return catchingUp;
}

/** Both the stream and the answer to a move tell of a version. It is fetched once. */
function onChange({ version }) {
  latest = Math.max(latest, version);
  if (isBehind()) catchingUp ??= catchUp();
}

async function send(move) {
  setBusy(true);
  forgetPick();
  const version = shown.is_held ? latest : shown.version;
  if (table.dataset.plan) return queue(version, move).finally(refresh);
  try {
    const json = { version, move, grace: true };
    await request("POST", `${seat.api}/moves`, { json, token: seat.token(), minimal: true });
  } catch (error) {
    refresh();
    throw error;
  }
  if (shown.is_held) refresh();
  else onChange({ version: version + 1 });
}

on("click", "[data-move]", async (button) => {
  sending = send(button.dataset.move);
  await sending.finally(() => {
    sending = null;
  });
});
on("click", "[data-undo]", async ({ dataset }) => {
  if (isUndoing) return;
  isUndoing = true;
  try {
    // A move that is still on its way is the one that is meant.
    await sending;
    if (!(await takeBack(dataset.undo, latest, "practice" in dataset))) return;
    markFresh($("[data-part=tools]"));
    forgetPick();
    setBusy(true);
    skip();
    refresh();
  } finally {
    isUndoing = false;
  }
});
on("click", "[data-curtain]", (button) => {
  moveCurtain(button.dataset.curtain || null);
  // The hand cannot be shown until the moves being played out have ended.
  if (table.matches(".is-playing")) skip();
  refresh();
});
on("click", "[data-turn-to]", (button) => {
  if (table.ariaBusy === "true") return;
  remember(seat.gameId, { lesson: Number(button.dataset.turnTo) });
  setBusy(true);
  refresh();
});
on("click", "[data-leave-guide]", async ({ dataset: { leaveGuide: question } }) => {
  if (question && !confirm(question)) return;
  setBusy(true);
  await request("DELETE", `${seat.parts}/guide`, { token: seat.token() }).finally(refresh);
});
addEventListener("seats", refresh);
addEventListener("hashchange", () => seat.findSeats().then(refresh));
addEventListener("orders", refresh);

if (!seat.heldGods().length) await followRematches().catch((error) => notify(error.message));
await seat.findSeats();
keepPush();
const { seen = 0, invitation, isPlayedOn } = seat.record();
followTheGame();
await refresh();
centreMap();
showLesson();
const hasMissed = seen < shown.version && (seen || !isPlayedOn);
if (invitation && !seen && shown.has_open_seats) showSheet("seats");
else if (!shown.is_over && hasMissed && $("[data-sheet=recap]")) showSheet("recap");

listen({
  api: seat.api,
  version: () => latest,
  onChange,
  onChat: showChatLine,
  onConnection(isUp) {
    // A server that was down has put the deadline off, and that makes no new version.
    if (isUp && $("[data-deadline]")) refresh();
    showConnection(isUp);
  },
});
