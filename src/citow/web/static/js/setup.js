import { get } from "./api.js";
import { $, $$, notify, on, whileDisabled } from "./page.js";
import { startGame } from "./start.js";

const form = $("#set-up");
const isDealt = () => form.elements.gods.value === "dealt";
const seatRows = () => $$(".seat-row", form).filter((row) => $(".player", row).value);

function options() {
  const chosen = $$("#options :checked", form);
  return Object.fromEntries(chosen.map((input) => [input.name, JSON.parse(input.value)]));
}

/** The gods that may sit at the table: the picked ones, or all those in the deal. */
function possibleGods() {
  if (!isDealt()) return seatRows().map((row) => row.dataset.seat);
  const gods = $$(".seat-row", form).map((row) => row.dataset.seat);
  const rat = form.elements.rat;
  return rat.checked || seatRows().length === gods.length
    ? gods
    : gods.filter((god) => god !== rat.value);
}

function deal(gods) {
  return gods
    .map((god) => [Math.random(), god])
    .sort(([a], [b]) => a - b)
    .map(([, god]) => god);
}

let latest = 0;

async function update() {
  form.classList.toggle("dealt", isDealt());
  for (const row of $$(".seat-row", form)) {
    const player = $(".player", row).value;
    row.classList.toggle("empty", !player);
    $(".name", row).hidden = player !== "human";
  }
  const tooFew = seatRows().length < Number(form.dataset.fewest);
  $("#too-few").hidden = !tooFew;
  $("#begin").disabled = tooFew;

  if (tooFew) return $("#reconstructions").replaceChildren();

  const { cards, old_world } = options();
  const query = [
    ["cards", cards],
    ["old_world", old_world],
  ];
  query.push(...possibleGods().map((god) => ["god", god]));
  const mine = ++latest;
  const tally = await get(`/parts/reconstructions?${new URLSearchParams(query)}`);
  if (mine === latest) $("#reconstructions").innerHTML = tally;
}

on("change", "#set-up", update);
on("submit", "#set-up", () => {
  const gods = isDealt() ? deal(possibleGods()) : possibleGods();
  const seats = {};
  const names = {};
  for (const [index, row] of seatRows().entries()) {
    const name = $(".name", row);
    seats[gods[index]] = $(".player", row).value;
    if (!name.hidden && name.value.trim()) names[gods[index]] = name.value.trim();
  }
  return whileDisabled($("#begin"), () => startGame({ seats, names, options: options() }));
});

addEventListener("pageshow", () => update().catch((error) => notify(error.message)));
