// Telling a player that it is their turn: the tab's title, a bell, and Web Push.

import { get, request } from "/static/api.js";
import { $, on, whileDisabled, words } from "/static/page.js";
import { prefer, preference, remember } from "/static/storage.js";
import { api, gameId, record } from "./seat.js";

const title = document.title;
let wasAwaited;
let audio;

function ringBell() {
  // Browsers allow no sound before the first click on a page.
  if (!preference("sound", true) || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const now = audio.currentTime;
  for (const [frequency, loudness] of [
    [392, 0.12],
    [588, 0.06],
    [941, 0.03],
  ]) {
    const tone = new OscillatorNode(audio, { frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(loudness, now).exponentialRampToValueAtTime(0.0001, now + 1.4);
    tone.connect(fade).connect(audio.destination);
    tone.start();
    tone.stop(now + 1.4);
  }
}

export function alertTurn(isAwaited) {
  document.title = isAwaited ? `● ${words.yourTurn} · ${title}` : title;
  if (isAwaited && wasAwaited === false) ringBell();
  wasAwaited = isAwaited;
}

async function subscribe() {
  if (!("PushManager" in window)) throw new Error(words.pushUnsupported);
  if ((await Notification.requestPermission()) !== "granted") throw new Error(words.pushDenied);
  const { key } = await get("/api/push-key");
  try {
    await navigator.serviceWorker.register("/sw.js");
    const { pushManager } = await navigator.serviceWorker.ready;
    return await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  } catch {
    throw new Error(words.pushFailed);
  }
}

async function setPush(wanted) {
  const json = wanted ? (await subscribe()).toJSON() : undefined;
  for (const token of Object.values(record().tokens)) {
    await request(wanted ? "PUT" : "DELETE", `${api}/push`, { token, json });
  }
  remember(gameId, { push: wanted });
}

export function showPush() {
  $("#push").checked = Boolean(record().push);
}

$("#sound").checked = preference("sound", true);

on("change", "#sound", (box) => {
  prefer("sound", box.checked);
  ringBell();
});
on("change", "#push", async (box) => {
  try {
    await whileDisabled(box, () => setPush(box.checked));
  } finally {
    showPush();
  }
});
