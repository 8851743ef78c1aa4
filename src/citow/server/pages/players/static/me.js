// The player's page: their name, devices and data.

import { get } from "/static/api.js";
import { $, notify, on, whileDisabled } from "/static/page.js";
import { closePhones, showOnPhones } from "/static/phones/phones.js";
import { asPlayer, joinGames } from "/static/player.js";
import { dropPush, showPush } from "/static/push.js";
import { deviceKey, forgetEverything, prefer } from "/static/storage.js";

const REFRESH_MS = 3000;
const devices = $("#devices");
let listed;

async function listDevices() {
  const list = await get("/parts/devices", deviceKey());
  if (list === listed) return;
  const before = devices.children.length;
  devices.innerHTML = listed = list;
  // The code on show has just been used up.
  if (devices.children.length > before) closePhones();
}

async function leaveNothing() {
  await dropPush();
  await forgetEverything();
  location.assign("/");
}

on("submit", "#name", async (form) => {
  const name = form.elements.player.value.trim();
  await asPlayer("PUT", "/api/player/name", { name });
  prefer("name", name);
  notify($("button", form).dataset.done, { good: true });
});

on("click", "#add-device", (button) =>
  whileDisabled(button, async () => {
    const { code } = await asPlayer("POST", "/api/player/device-links");
    await showOnPhones(`/me/new-device#${code}`);
  }),
);

on("click", "[data-shut-out]", async (button) => {
  if (!confirm(button.dataset.question)) return;
  await asPlayer("DELETE", `/api/player/devices/${button.dataset.shutOut}`);
  await (button.closest(".this") ? leaveNothing() : listDevices());
});

on("click", "#take-data", async (button) => {
  const data = await whileDisabled(button, () => asPlayer("GET", "/api/player/data"));
  const file = new Blob([JSON.stringify(data, null, 2)], { type: "application/json" });
  const link = { href: URL.createObjectURL(file), download: "citow-player.json" };
  Object.assign(document.createElement("a"), link).click();
});

on("click", "#erase", async (button) => {
  if (!confirm(button.dataset.question)) return;
  await whileDisabled(button, () => asPlayer("DELETE", "/api/player"));
  await leaveNothing();
});

async function show() {
  await joinGames();
  const { name } = await asPlayer("GET", "/api/player");
  $("#name").elements.player.defaultValue = name;
  await listDevices();
  await showPush();
}

show().catch((error) => notify(error.message));
// A failed refresh leaves the last list up; the next one tries again.
setInterval(() => $("#phones")?.open && listDevices().catch(() => {}), REFRESH_MS);
