// The invitation: takes a free seat, or moves to one.

import { get, post, request } from "/static/api.js";
import { markFresh } from "/static/fresh.js";
import { morph } from "/static/morph.js";
import { $, $$, filled, on, words } from "/static/page.js";
import { joinGame } from "/static/player.js";
import { keysTo, prefer, preference, rememberSeat } from "/static/storage.js";

const REFRESH_MS = 3000;
const form = $("#join");
const id = form.dataset.game;
const api = `/api/games/${id}`;
const invitation = location.hash.slice(1);
let isTakingSeat = false;

/** A key outlasts its seat if the seat is freed, or its link reissued, while its player is away. */
async function dropDeadKeys() {
  await joinGame(id).catch(() => {});
  for (const [god, token] of Object.entries(keysTo(id).tokens)) {
    await get(api, token).catch(({ code }) => code === "bad-token" && rememberSeat(id, god));
  }
}

function showHeldSeats() {
  const held = Object.keys(keysTo(id).tokens).length;
  $("#already-seated").hidden = held === 0;
  $("#lost-link").hidden = held > 0;
  // Of several seats at this screen, there is no telling which to give up.
  form.elements.shared.disabled = held > 1;
  form.elements.shared.checked ||= held > 1;
}

async function redraw() {
  const page = new DOMParser().parseFromString(await get(location.pathname), "text/html");
  const parts = $$("[data-redrawn]", page);
  for (const [at, place] of $$("[data-redrawn]").entries()) morph(place, parts[at].innerHTML);
  showHeldSeats();
}

function seatToGiveUp() {
  const held = Object.entries(keysTo(id).tokens);
  return held.length === 1 && !form.elements.shared.checked ? held[0] : [];
}

async function takeSeat(god, name) {
  await dropDeadKeys();
  const [oldGod, oldToken] = seatToGiveUp();
  const seats = { old: words.gods[oldGod], new: words.gods[god] };
  if (oldGod && !confirm(filled(words.swap, seats))) return;
  const { token } = await post(`${api}/seats/${god}/claim`, { name }, invitation);
  rememberSeat(id, god, token);
  if (oldGod) {
    await request("DELETE", `${api}/seats/${oldGod}/claim`, { token: oldToken });
    rememberSeat(id, oldGod, undefined);
  }
  markFresh(form);
  location.replace(`/games/${id}`);
}

on("submit", "#join", async (_, { submitter }) => {
  const name = form.elements.player.value.trim();
  prefer("name", name);
  if (isTakingSeat) return;
  isTakingSeat = true;
  try {
    await takeSeat(submitter.value, name);
  } catch (error) {
    if (error.code === "seat-taken") await redraw();
    throw error;
  } finally {
    isTakingSeat = false;
  }
});

// Enter in the name field would otherwise take the first free seat unasked.
on("keydown", "[name=player], [name=shared]", (_, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  $("button[name=god]:enabled", form).focus();
});

// A link within the page would take the invitation's place in the address.
on("click", "#to-differences", (_, event) => {
  event.preventDefault();
  $("#differences").focus({ preventScroll: true });
  $("#differences").scrollIntoView();
});

$("#incomplete").hidden = Boolean(invitation);
form.elements.player.value ||= preference("name", "");
showHeldSeats();
dropDeadKeys().then(showHeldSeats);
// A failed redraw leaves the last seats up; the next one tries again.
setInterval(() => document.hidden || redraw().catch(() => {}), REFRESH_MS);
