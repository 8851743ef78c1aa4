// Taking a move back, also while the bots are still answering it.

import { get, post } from "/static/api.js";
import { words } from "/static/page.js";
import { api, record } from "./seat.js";

/** `practice` is whether it is known to make this a practice game. False if the player declines. */
export async function takeBack(god, version, practice) {
  if (practice && !confirm(words.practice)) return false;
  const token = record().tokens[god];
  for (;;) {
    try {
      await post(`${api}/undo`, { version, practice }, token);
      return true;
    } catch (error) {
      if (error.code === "undo-needs-practice") return takeBack(god, version, true);
      // The server itself refuses if it was a person, and no bot, who got in first.
      if (error.code !== "stale") throw error;
      ({ version } = await get(api, token));
    }
  }
}
