// Adds this browser to the player who made the link.

import { post } from "/static/api.js";
import { fetchPass } from "/static/clubs/membership.js";
import { $, on, whileDisabled } from "/static/page.js";
import { asPlayer, deviceLabel, joinGames, keyIfAny } from "/static/player.js";
import { prefer, rememberDeviceKey } from "/static/storage.js";

const form = $("#new-device");
const code = () => location.hash.slice(1);

async function add() {
  const json = { code: code(), device: form.elements.device.value };
  const { key } = await post("/api/devices", json, await keyIfAny());
  await rememberDeviceKey(key);
  await joinGames();
  await fetchPass();
  const { name } = await asPlayer("GET", "/api/player");
  if (name) prefer("name", name);
  location.replace("/");
}

on("submit", "#new-device", () => whileDisabled($("button", form), add));

$("#incomplete").hidden = Boolean(code());
form.elements.device.value ||= deviceLabel();
