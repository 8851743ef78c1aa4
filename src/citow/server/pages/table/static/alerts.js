// Telling a player that it is their turn: the tab's title, a bell, and Web Push.

import { get, request } from "/static/api.js";
import { $, notify, on, whileDisabled, words } from "/static/page.js";
import { prefer, preference, remember } from "/static/storage.js";
import { api, gameId, record } from "./seat.js";

const title = document.title;
let wasAwaited;
let audio;

export function ringBell() {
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
  if (!isAwaited && wasAwaited) withdrawAlert();
  wasAwaited = isAwaited;
}

/** Only a site that has asked for push has one, and only over HTTPS. */
const worker = async () => navigator.serviceWorker?.getRegistration();

async function withdrawAlert() {
  const shown = await (await worker())?.getNotifications?.({ tag: gameId });
  for (const notification of shown ?? []) notification.close();
}

function whyNoPush() {
  if (!isSecureContext) return words.pushUnsupported;
  // Only Apple's browsers have the property. It is true in a site opened from the Home Screen.
  return navigator.standalone === false ? words.pushHomeScreen : words.pushAbsent;
}

async function subscribe() {
  if (!("PushManager" in window && "Notification" in window)) throw new Error(whyNoPush());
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

/** It names this browser's endpoint, since the seat's alerts may be going to another. */
export async function stopPush(who) {
  const { push: endpoint, tokens } = record();
  if (typeof endpoint !== "string") return;
  await request("DELETE", `${api}/push`, { token: tokens[who], json: { endpoint } });
}

/** With no `subscription`, the server stops sending. */
async function setPush(subscription) {
  const json = subscription?.toJSON();
  for (const token of Object.values(record().tokens)) {
    await request(json ? "PUT" : "DELETE", `${api}/push`, { token, json });
  }
  remember(gameId, { push: json?.endpoint ?? false });
}

function tickBox() {
  $("#push").checked = Boolean(record().push);
}

/** A browser may end or replace its subscription, and tells nobody. */
async function checkPush() {
  const subscription = await (await worker())?.pushManager?.getSubscription();
  if (!subscription) {
    remember(gameId, { push: false });
    notify(words.pushEnded);
  } else if (subscription.endpoint !== record().push) await setPush(subscription);
}

export async function showPush() {
  if (record().push) await checkPush().catch((error) => notify(error.message));
  tickBox();
}

$("#sound").checked = preference("sound", true);

on("change", "#sound", (box) => {
  prefer("sound", box.checked);
  ringBell();
});
on("change", "#push", async (box) => {
  try {
    await whileDisabled(box, async () => setPush(box.checked ? await subscribe() : null));
  } finally {
    tickBox();
  }
});
