import { get, post } from "/static/api.js";
import { morph } from "/static/morph.js";
import { $, notify, on, whileDisabled } from "/static/page.js";
import { startTrial } from "/static/trial/start.js";

const POLL_MS = 2000;
const path = `/parts/trials/${$("#trial").dataset.id}`;
const isRunning = () => $("#progress").dataset.status === "running";

async function update() {
  const html = await get(`${path}?played=${$("#progress").dataset.played}`);
  // An answer from before the stop may come after it.
  if (!html || !isRunning()) return;
  const isOnStop = document.activeElement === $("#stop");
  morph($("#trial"), html);
  if (isRunning()) return;
  $("#ended").textContent = $("#status").textContent;
  // Another button has taken Stop's place.
  if (isOnStop) $("#progress").focus();
}

on("click", "#stop", async () => {
  await post(`${path}/stop`);
  await update();
});
// The second click of a double click on Stop lands here.
on("click", "[data-start]", (button, event) => {
  if (event.detail < 2)
    return whileDisabled(button, () => startTrial(JSON.parse(button.dataset.start)));
});

while (isRunning()) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  try {
    if (!document.hidden) await update();
  } catch (error) {
    notify(error.message);
    if (!error.isTemporary) break;
  }
}
