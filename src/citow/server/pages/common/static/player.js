// This browser's player, who is made when first needed, and requests in their name.

import { get, post, request } from "./api.js";
import {
  backUp,
  deviceKey,
  forget,
  gameIds,
  linkTokens,
  prefer,
  preference,
  recordOf,
  remember,
  rememberDeviceKey,
} from "./storage.js";

const REFUSED_KEYS_KEPT = 5;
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

/**
 * The server may only be running on another database for a while, so a key that it refuses is kept,
 * and tried again when the next one is refused. Tells whether such a key has taken its place.
 */
async function replaceKey(refused) {
  const former = preference("refused-keys", []).filter((key) => key !== refused);
  const works = (key) =>
    get("/api/player", key).then(
      () => key,
      () => null,
    );
  const working = (await Promise.all(former.map(works))).find(Boolean);
  prefer("refused-keys", [refused, ...former].slice(0, REFUSED_KEYS_KEPT));
  await rememberDeviceKey(working);
  return Boolean(working);
}

/** Once the server has refused the key, the next request makes a new player. */
export async function asPlayer(method, path, json) {
  const token = await playerKey();
  try {
    return await request(method, path, { token, json });
  } catch (error) {
    if (error.code !== "bad-key" || deviceKey() !== token) throw error;
    if (!(await replaceKey(token))) throw error;
    return request(method, path, { token: deviceKey(), json });
  }
}

function dropTokens(id, isDropped) {
  const kept = Object.entries(linkTokens(id)).filter((entry) => !isDropped(...entry));
  const { host, ...tokens } = Object.fromEntries(kept);
  remember(id, { tokens, host, opened: recordOf(id).opened });
}

/**
 * Gives the player the seats that this browser has tokens for, and learns of their others.
 * Returns the tokens that no longer work.
 */
export async function joinGame(id) {
  const tokens = Object.values(linkTokens(id));
  if (!tokens.length && !(await keyIfAny())) return [];
  const { roles, ended } = await asPlayer("PUT", `/api/player/games/${id}`, { tokens });
  if (tokens.length || roles.length || recordOf(id).roles.length) {
    remember(id, { roles, isOffered: true, opened: recordOf(id).opened ?? Date.now() });
    dropTokens(id, (role, token) => roles.includes(role) && ended.includes(token));
  }
  return ended;
}

/** Once for each game that this browser has tokens for. */
export async function joinGames() {
  const isDue = (id) => !recordOf(id).isOffered && Object.keys(linkTokens(id)).length;
  for (const id of gameIds().filter(isDue)) {
    try {
      const ended = await joinGame(id);
      dropTokens(id, (_, token) => ended.includes(token));
      if (!recordOf(id).roles.length && !Object.keys(linkTokens(id)).length) forget(id);
    } catch (error) {
      if (error.code !== "no-game") throw error;
      remember(id, { isOffered: true, opened: recordOf(id).opened });
    }
  }
}

/** Takes one role, or all, from the player. Whoever has its link can still open it. */
export async function releaseGame(id, role) {
  if (!deviceKey()) return;
  // First, since the page hears of the change, and asks again, before the answer comes.
  remember(id, { roles: recordOf(id).roles.filter((held) => role && held !== role) });
  await asPlayer("DELETE", `/api/player/games/${id}${role ? `?role=${role}` : ""}`);
}
