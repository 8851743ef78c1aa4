import { post } from "/static/api.js";
import { $, on, whileDisabled } from "/static/page.js";
import { prefer, preference, recordOf, rememberSeat } from "/static/storage.js";

const form = $("#join");
const id = form.dataset.game;
const invitation = location.hash.slice(1);

$("#already-seated").hidden = Object.keys(recordOf(id).tokens).length === 0;
$("#incomplete").hidden = Boolean(invitation);
if (form.elements.player) form.elements.player.value ||= preference("name", "");

on("submit", "#join", async (_, { submitter }) => {
  const god = submitter.value;
  const name = form.elements.player.value.trim();
  prefer("name", name);
  const claim = () => post(`/api/games/${id}/seats/${god}/claim`, { name }, invitation);
  const { token } = await whileDisabled(submitter, claim);
  rememberSeat(id, god, token);
  location.replace(`/games/${id}`);
});

// Enter in the name field would otherwise take the first free seat unasked.
on("keydown", "[name=player]", (_, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  $("button[name=god]:enabled", form).focus();
});
