// This browser's player, who is made when first needed, and requests in their name.

import { post, request } from "./api.js";
import { backUp, deviceKey, preference, recordOf, remember, rememberDeviceKey } from "./storage.js";

const BROWSERS = { Edg: "Edge", Firefox: "Firefox", FxiOS: "Firefox", "Chrome|CriOS": "Chrome" };
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];

/** Enough for a player to tell their own few devices apart. */
export function deviceLabel() {
  const has = (pattern) => new RegExp(pattern).test(navigator.userAgent);
  const browser = BROWSERS[Object.keys(BROWSERS).find(has)] ?? "Safari";
  return [SYSTEMS.find(has), browser].filter(Boolean).join(" · ");
}

/** The key, or null while this browser has no player. It may first have to be restored. */
export async function keyIfAny() {
  if (!deviceKey()) await backUp();
  return deviceKey();
}

let making;

async function makePlayer() {
  const { key } = await post("/api/players", {
    name: preference("name", ""),
    device: deviceLabel(),
  });
  // Another tab may have been quicker.
  if (!deviceKey()) await rememberDeviceKey(key);
}

export async function playerKey() {
  if (await keyIfAny()) return deviceKey();
  making ??= makePlayer().finally(() => {
    making = null;
  });
  await making;
  return deviceKey();
}

/** Once the server has refused the key, the next request makes a new player. */
export async function asPlayer(method, path, json) {
  const token = await playerKey();
  try {
    return await request(method, path, { token, json });
  } catch (error) {
    if (error.code === "bad-key" && deviceKey() === token) await rememberDeviceKey(null);
    throw error;
  }
}

/** Gives the player the seats that this browser has tokens for, and learns of their others. */
export async function joinGame(id) {
  const { tokens, host } = recordOf(id);
  const held = Object.values({ ...tokens, host }).filter(Boolean);
  if (!held.length && !(await keyIfAny())) return;
  const { roles, ended } = await asPlayer("PUT", `/api/player/games/${id}`, { tokens: held });
  const now = recordOf(id);
  if (!roles.length && !now.roles.length) return;
  // A link that has ended is of no more use, and the player needs none for a role of their own.
  const isKept = ([role, token]) => !(roles.includes(role) && ended.includes(token));
  const kept = Object.entries({ ...now.tokens, host: now.host }).filter(isKept);
  const { host: keptHost, ...keptTokens } = Object.fromEntries(kept);
  remember(id, { roles, tokens: keptTokens, host: keptHost });
}

/** Takes one role, or all, from the player. Whoever has its link can still open it. */
export async function releaseGame(id, role) {
  if (!deviceKey()) return;
  await asPlayer("DELETE", `/api/player/games/${id}${role ? `?role=${role}` : ""}`);
}
