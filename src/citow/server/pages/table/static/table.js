// The live table: keeps the page in step with the game, and sends the player's moves.

import { get, request } from "/static/api.js";
import { $, notify, on, words } from "/static/page.js";
import { followRematches } from "/static/rematches.js";
import { remember } from "/static/storage.js";
import { alertTurn, showPush } from "./alerts.js";
import { followTheGame } from "./announcer.js";
import { showChatLine } from "./chat.js";
import { showLesson } from "./guide.js";
import { closeHint, offerHint } from "./hint.js";
import "./menu.js";
import { centreMap } from "./panes.js";
import { showOutcome, writeLog } from "./parts.js";
import { forgetPick, offer, stopPicking } from "./picking.js";
import { clearStage, playOut, stopSkipping, wantsAnimation } from "./playback.js";
import { pointAt } from "./pointer.js";
import * as seat from "./seat.js";
import "./seats.js";
import { isShowing, openSheet } from "./sheets.js";
import { listen } from "./stream.js";

const RETRY_MS = 1500;
const table = $("#table");
let shown = { version: 0, digests: "" };
let shownTo = "";
let latest = 0;
let isStale = false;
let catchingUp = null;

const awaitsUs = (update) => seat.heldGods().includes(update.awaited);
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
  const [god, token] = [seat.god(), seat.token()];
  try {
    return await get(`${seat.parts}/update?${query}`, token);
  } catch (error) {
    if (error.code !== "bad-token" || !token) throw error;
    // The host has reissued this seat's link; if the host is us, we hold the new key already.
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (seat.token() === token) {
      seat.giveUp(god);
      notify(error.message);
    }
    return fetchUpdate();
  }
}

async function present(update) {
  if (update.frames.some((frame) => frame.ms)) setBusy(true);
  await playOut(update.frames);
  showOutcome(update);
  writeLog(update.log, { afresh: update.is_whole_log });
  const isNews = update.version > shown.version;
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
  // Drawing the curtain means looking again, as nobody.
  if (isNews && seat.god() && awaitsUs(update) && update.awaited !== seat.god()) {
    seat.liftCurtain(null);
    isStale = true;
  }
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
  setBusy(false);
  // The forecast is about a stored version, so part of the way through one it stays hidden.
  if (Number.isInteger(shown.events)) stopPicking();
  else offer();
  if (awaitsUs(shown) && document.activeElement === document.body) {
    $("#prompt").focus({ preventScroll: true });
  }
  offerHint(Boolean(shown.awaited) && shown.awaited === seat.god());
  showLesson();
  if (shown.is_over && (!before.is_over || isShowing("result"))) return showSheet("result");
  if (isShowing("seats") && shown.version > before.version) return showSheet("seats");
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

async function act(path, body) {
  setBusy(true);
  forgetPick();
  const version = shown.is_held ? latest : shown.version;
  try {
    const json = { version, ...body };
    await request("POST", `${seat.api}/${path}`, { json, token: seat.token(), minimal: true });
  } catch (error) {
    refresh();
    throw error;
  }
  if (shown.is_held) refresh();
  else onChange({ version: version + 1 });
}

on("click", "[data-move]", (button) => act("moves", { move: button.dataset.move }));
on("click", "[data-undo]", (button) => {
  const practice = button.dataset.undo === "practice";
  if (table.ariaBusy === "true" || (practice && !confirm(words.practice))) return;
  return act("undo", { practice });
});
on("click", "[data-curtain]", (button) => {
  seat.liftCurtain(button.dataset.curtain || null);
  setBusy(true);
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
addEventListener("hashchange", () => seat.adoptLink().then(refresh));

await seat.adoptLink();
if (!seat.heldGods().length) await followRematches().catch((error) => notify(error.message));
showPush();
const { seen = 0, invitation } = seat.record();
followTheGame();
await refresh();
centreMap();
showLesson();
if (invitation && !seen && shown.has_open_seats) showSheet("seats");
else if (!shown.is_over && seen < shown.version && $("[data-sheet=recap]")) showSheet("recap");

listen({
  version: () => latest,
  onChange,
  onChat: showChatLine,
  onConnection: showConnection,
});
