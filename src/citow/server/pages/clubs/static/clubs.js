// The player's clubs, and founding one.

import { $, notify, on, whileDisabled } from "/static/page.js";
import { asPlayer, keyIfAny } from "/static/player.js";
import { keepInvitation, offerName, takeName } from "./membership.js";

on("submit", "#found", (form) =>
  whileDisabled($("button", form), async () => {
    await takeName(form);
    const club = await asPlayer("POST", "/api/clubs", { name: form.elements.club.value });
    keepInvitation(club.id, club);
    location.assign(`/clubs/${club.id}?tab=members`);
  }),
);

try {
  if (await keyIfAny()) $("#clubs").innerHTML = await asPlayer("GET", "/parts/clubs");
  await offerName($("#found"));
} catch (error) {
  notify(error.message);
}
