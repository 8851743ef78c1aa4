// Hears of every change and chat line, and finds its way back after any break.
//
// Over HTTP/1.1 a browser has six connections to a site for all its tabs, and a stream takes one.
// So only the tabs that were used last keep theirs open. The others catch up, hang up and call again.

import { get } from "/static/api.js";

const MOST_STREAMS = 3;
const RETRY_MS = 1500;
const POLL_MS = 3000;
const CONNECT_MS = 8000;
// The server sends a heartbeat every ten seconds.
const SILENCE_MS = 25_000;

const tabs = new BroadcastChannel("citow.streams");
const thisTab = Math.random();
const usedSince = new Set();

tabs.addEventListener("message", ({ data: { tab, isOpen } }) => {
  if (isOpen) usedSince.add(tab);
  else usedSince.delete(tab);
});

export function listen({ api, version, onChange, onChat, onConnection }) {
  let lastChat = 0;
  let source = null;
  let isCaughtUp = false;
  let timer;

  function after(ms, act) {
    clearTimeout(timer);
    timer = setTimeout(act, ms);
  }

  function hangUp() {
    clearTimeout(timer);
    source?.close();
    source = null;
    isCaughtUp = false;
  }

  function fail() {
    hangUp();
    onConnection(false);
    after(RETRY_MS, open);
    // A stream cannot tell why it failed. The page of a game that is gone says so.
    get(api).catch(({ code }) => code === "no-game" && location.reload());
  }

  function makeRoom() {
    if (!isCaughtUp || usedSince.size < MOST_STREAMS) return;
    hangUp();
    after(POLL_MS, open);
  }

  function hear(type, handle) {
    source.addEventListener(type, ({ data }) => {
      after(SILENCE_MS, fail);
      handle(data && JSON.parse(data));
    });
  }

  function open() {
    hangUp();
    source = new EventSource(`${api}/stream?after=${version()}&chat=${lastChat}&heartbeat=true`);
    after(CONNECT_MS, fail);
    hear("open", () => onConnection(true));
    hear("change", onChange);
    hear("chat", (line) => {
      lastChat = line.number;
      onChat(line);
    });
    hear("heartbeat", () => {
      isCaughtUp = true;
      makeRoom();
    });
    // A browser's own retry gives up on an error page, such as a proxy's during a restart.
    source.addEventListener("error", fail);
  }

  function use() {
    usedSince.clear();
    tabs.postMessage({ tab: thisTab, isOpen: true });
    if (!source) open();
  }

  // A phone that slept, or changed network, may hold a dead connection without knowing it.
  function wake() {
    if (document.hidden) return;
    hangUp();
    use();
  }

  use();
  tabs.addEventListener("message", makeRoom);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, use);
  addEventListener("online", open);
  document.addEventListener("visibilitychange", wake);
  addEventListener("pagehide", () => {
    hangUp();
    tabs.postMessage({ tab: thisTab, isOpen: false });
  });
}
