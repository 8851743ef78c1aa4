// Web Push to this device, for all its player's games. It is switched with the box `#push`.

import { get } from "./api.js";
import { $, notify, on, whileDisabled, words } from "./page.js";
import { asPlayer } from "./player.js";
import { deviceKey, gameIds, prefer, preference, recordOf } from "./storage.js";

const PATH = "/api/player/push";

/** Only a site that has asked for push has one, and only over HTTPS. */
export const worker = async () => navigator.serviceWorker?.getRegistration();
export const currentSubscription = async () => (await worker())?.pushManager?.getSubscription();

/** A browser may have asked for one game's alerts, before they could be had for all. */
const isOn = () => Boolean(preference("push") ?? gameIds().some((id) => recordOf(id).push));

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

/** The server must be told again whenever any of these changes. */
const told = ({ endpoint }) => [endpoint, document.documentElement.lang, deviceKey()].join(" ");

async function tellServer(subscription) {
  await asPlayer("PUT", PATH, subscription.toJSON());
  prefer("push", told(subscription));
}

/** Ending the subscription itself also ends the alerts of single seats. */
export async function dropPush() {
  await (await currentSubscription())?.unsubscribe();
  prefer("push", false);
}

/** A browser may end or replace its subscription, and tells nobody. */
async function checkPush() {
  const subscription = await currentSubscription();
  if (!subscription) {
    prefer("push", false);
    notify(words.pushEnded);
  } else if (told(subscription) !== preference("push")) await tellServer(subscription);
}

function tickBox() {
  if ($("#push")) $("#push").checked = isOn();
}

export async function showPush() {
  if (isOn()) await checkPush().catch((error) => notify(error.message));
  tickBox();
}

async function switchPush(isWanted) {
  if (isWanted) await tellServer(await subscribe());
  else await asPlayer("DELETE", PATH).then(dropPush);
  dispatchEvent(new Event("push"));
}

on("change", "#push", async (box) => {
  try {
    await whileDisabled(box, () => switchPush(box.checked));
  } finally {
    tickBox();
  }
});
