// What this browser keeps for clubs: its player's name, a pass to their games, and invitations.

import { asPlayer, keyIfAny } from "/static/player.js";
import { prefer, preference } from "/static/storage.js";

/** Lets this browser open the games of its player's clubs. Tells whether it could not before. */
export async function fetchPass() {
  return Boolean(await keyIfAny()) && (await asPlayer("PUT", "/parts/club-pass")).is_new;
}

export async function offerName(form) {
  const player = (await keyIfAny()) && (await asPlayer("GET", "/api/player"));
  form.elements.player.value ||= player?.name || preference("name", "");
}

export async function takeName(form) {
  const name = form.elements.player.value;
  await asPlayer("PUT", "/api/player/name", { name });
  prefer("name", name.trim());
}

export const keepInvitation = (club, { invitation, mark }) =>
  prefer(`invitation.${club}`, { invitation, mark });

export function keptInvitation(club, mark) {
  const kept = preference(`invitation.${club}`, {});
  return kept.mark === mark ? kept.invitation : null;
}
