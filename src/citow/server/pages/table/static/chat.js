import { post } from "/static/api.js";
import { $, on, whileDisabled, words } from "/static/page.js";
import { remember } from "/static/storage.js";
import { anyToken, api, gameId, heldGods, record } from "./seat.js";

const table = $("#table");
const lines = $("#chat-lines");

export function showChatLine({ number, god, name, text, at }) {
  const line = $("#chat-line").content.firstElementChild.cloneNode(true);
  line.classList.add(`god-${god}`);
  $("b", line).textContent = name || words.gods[god];
  $("span", line).textContent = text;
  line.title = new Date(at * 1000).toLocaleString(document.documentElement.lang);
  lines.append(line);
  lines.scrollTop = lines.scrollHeight;

  if (number <= (record().heard ?? 0)) return;
  if (heldGods().length) remember(gameId, { heard: number });
  if (table.dataset.pane !== "chat") table.classList.add("has-unread");
}

on("submit", "#chat-form", async (form) => {
  const text = form.elements.line.value.trim();
  if (!text) return;
  await whileDisabled($("button", form), () => post(`${api}/chat`, { text }, anyToken()));
  form.reset();
});
