// The sets that this browser has made in the workshop, or opened there.

import { post } from "./api.js";

const SET = "citow.set.";
const PUBLISHED = "citow.published.";

/** Its `changes` as in a content file, unfinished `drafts` by item, and the items `checked`. */
export const readSet = (key) => JSON.parse(localStorage.getItem(SET + key));

export const writeSet = (key, set) => localStorage.setItem(SET + key, JSON.stringify(set));

export const deleteSet = (key) => localStorage.removeItem(SET + key);

/** `[{ key, name }]`, the oldest first. Those of one name are numbered. */
export function mySets() {
  const keys = Object.keys(localStorage)
    .filter((stored) => stored.startsWith(SET))
    .map((stored) => stored.slice(SET.length))
    .sort();
  const names = keys.map((key) => readSet(key).changes.name);
  return names.map((name, at) => {
    const before = names.slice(0, at).filter((other) => other === name).length;
    return { key: keys[at], name: before ? `${name} (${before + 1})` : name };
  });
}

/** The set as the text of a content file. */
export const fileOf = (key) => post("/parts/workshop/saved", readSet(key).changes);

const versionOf = (key) => JSON.stringify(readSet(key).changes);

/** Stores the set on the server as it now stands, and gives its id there. */
export async function publish(key) {
  const version = versionOf(key);
  const { id } = await post("/api/sets", { content: await fileOf(key) });
  sessionStorage.setItem(PUBLISHED + id, version);
  return id;
}

/** Whether this tab has published the set under that id, and it is unchanged since. */
export const isPublishedAs = (key, id) => sessionStorage.getItem(PUBLISHED + id) === versionOf(key);
