// What this browser remembers: the keys to its games, and the player's preferences.

const GAME = "citow.game.";
const PREFERENCE = "citow.preference.";

/** `tokens` by god, `host`, `invitation`, the last version `seen`, and when it was `opened`. */
export function recordOf(id) {
  return { tokens: {}, ...JSON.parse(localStorage.getItem(GAME + id)) };
}

export function remember(id, changes) {
  const record = { ...recordOf(id), ...changes, opened: Date.now() };
  localStorage.setItem(GAME + id, JSON.stringify(record));
}

/** Keeps the key to a seat; with no `token`, drops it. */
export function rememberSeat(id, god, token) {
  remember(id, { tokens: { ...recordOf(id).tokens, [god]: token } });
}

export function forget(id) {
  localStorage.removeItem(GAME + id);
}

/** The ids of this browser's games, the last opened first. */
export function gameIds() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(GAME))
    .map((key) => key.slice(GAME.length))
    .sort((a, b) => recordOf(b).opened - recordOf(a).opened);
}

export function preference(name, fallback) {
  return JSON.parse(localStorage.getItem(PREFERENCE + name)) ?? fallback;
}

export function prefer(name, value) {
  localStorage.setItem(PREFERENCE + name, JSON.stringify(value));
}
