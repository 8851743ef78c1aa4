// Hears of every change and chat line, and finds its way back after any break.

import { api } from "./seat.js";

const RETRY_MS = 1500;

export function listen({ version, onChange, onChat, onConnection }) {
  let lastChat = 0;
  let source;
  let retry;

  function open() {
    clearTimeout(retry);
    source?.close();
    source = new EventSource(`${api}/stream?after=${version()}&chat=${lastChat}`);
    source.addEventListener("open", () => onConnection(true));
    source.addEventListener("change", ({ data }) => onChange(JSON.parse(data)));
    source.addEventListener("chat", ({ data }) => {
      const line = JSON.parse(data);
      lastChat = line.number;
      onChat(line);
    });
    // A browser's own retry gives up on an error page, such as a proxy's during a restart.
    source.addEventListener("error", () => {
      source.close();
      onConnection(false);
      retry = setTimeout(open, RETRY_MS);
    });
  }

  open();
  // A phone that slept, or changed network, may hold a dead connection without knowing it.
  addEventListener("online", open);
  document.addEventListener("visibilitychange", () => document.hidden || open());
}
