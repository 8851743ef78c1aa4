// The sets that this browser has made in the workshop, or opened there.

import { post } from "./api.js";

const SET = "citow.set.";

/** Its `changes` as in a content file, unfinished `drafts` by item, and the items `checked`. */
export const readSet = (key) => JSON.parse(localStorage.getItem(SET + key));

export const writeSet = (key, set) => localStorage.setItem(SET + key, JSON.stringify(set));

export const deleteSet = (key) => localStorage.removeItem(SET + key);

/** `[{ key, name }]`, by name. */
export function mySets() {
  return Object.keys(localStorage)
    .filter((stored) => stored.startsWith(SET))
    .map((stored) => stored.slice(SET.length))
    .map((key) => ({ key, name: readSet(key).changes.name }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** The set as the text of a content file. */
export const fileOf = (key) => post("/parts/workshop/saved", readSet(key).changes);

/** Stores the set on the server as it now stands, and gives its id there. */
export async function publish(key) {
  const { id } = await post("/api/sets", { content: await fileOf(key) });
  return id;
}
