// Opening a new table.

import { post } from "./api.js";
import { playerKey } from "./player.js";
import { remember } from "./storage.js";

export async function startGame(setUp, path = "/api/games") {
  const { id, tokens, host, invitation } = await post(path, setUp, await playerKey());
  remember(id, { tokens, host, invitation });
  location.assign(`/games/${id}`);
}
