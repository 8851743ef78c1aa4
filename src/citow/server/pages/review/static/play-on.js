// Starts a practice game from a position of a finished one.

import { post } from "/static/api.js";
import { $, on, whileDisabled } from "/static/page.js";
import { remember } from "/static/storage.js";

on("submit", "form[action$='/play-on']", (form) =>
  whileDisabled($(".primary", form), async () => {
    const choice = Object.fromEntries(new FormData(form));
    const { id, tokens, host, invitation } = await post(form.getAttribute("action"), choice);
    remember(id, { tokens, host, invitation, isPlayedOn: true });
    location.assign(`/games/${id}`);
  }),
);
