import { post } from "/static/api.js";
import { $, on, words } from "/static/page.js";
import { remember } from "/static/storage.js";
import { anyToken, api, gameId, heldGods, record } from "./seat.js";

const table = $("#table");
const lines = $("#chat-lines");
let lastLine = 0;
let sending = Promise.resolve();

export function showChatLine({ number, god, name, text, at }) {
  const line = $("#chat-line").content.firstElementChild.cloneNode(true);
  line.classList.add(`god-${god}`);
  $("b", line).textContent = name || words.gods[god];
  $("span", line).textContent = text;
  line.title = new Date(at * 1000).toLocaleString(document.documentElement.lang);
  lines.append(line);
  lines.scrollTop = lines.scrollHeight;

  lastLine = number;
  if (table.dataset.pane === "chat") markRead();
  else if (number > (record().heard ?? 0) && !heldGods().includes(god)) {
    table.classList.add("has-unread");
  }
}

function markRead() {
  if (heldGods().length && lastLine > (record().heard ?? 0)) remember(gameId, { heard: lastLine });
}

on("click", "[data-tab=chat]", markRead);

// The field is free for the next line at once. A line that is refused comes back into it.
on("submit", "#chat-form", async ({ elements: { line: field } }) => {
  const text = field.value.trim();
  if (!text) return;
  field.value = "";
  const send = () => post(`${api}/chat`, { text }, anyToken());
  sending = sending.then(send, send);
  try {
    await sending;
  } catch (error) {
    field.value = field.value ? `${text} ${field.value}` : text;
    throw error;
  }
});
