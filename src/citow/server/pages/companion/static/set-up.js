// The ordinary set-up form, which can also take a game up from the referee's position.

import "/static/lobby/set-up.js";
import { $, $$ } from "/static/page.js";

const form = $("#set-up");

function takeUp(section) {
  const { position } = JSON.parse(localStorage.getItem(section.dataset.kept)) ?? {};
  form.addEventListener("set-up", ({ detail }) => {
    const sizes = $$("label:not([hidden]) [data-hand]", section);
    const hands = Object.fromEntries(sizes.map((one) => [one.dataset.hand, Number(one.value)]));
    detail.take_up = { position, round: Number(form.elements.round.value), hands };
  });
  $("#no-position").hidden = Boolean(position);
  $(".begin").hidden = !position;
  if (!position) return;

  const data = JSON.parse(position);
  $(`[data-phase="${data.phases[0]}"]`).hidden = false;
  for (const row of $$(".seat-row")) {
    const { seat } = row.dataset;
    const size = $(`[data-hand="${seat}"]`);
    row.hidden = size.closest("label").hidden = !data.gods.includes(seat);
    const player = $(".player", row);
    player.value = row.hidden ? "" : player.value || "human";
    $('option[value=""]', row).hidden = true;
    if (data[seat]?.hand) size.value = data[seat].hand.length;
  }
  for (const [option, value] of Object.entries(data.options ?? {})) {
    form.elements[option].value = JSON.stringify(value);
  }
}

if ($("#take-up")) takeUp($("#take-up"));
