import { get } from "/static/api.js";
import { $, $$, notify, on, whileDisabled } from "/static/page.js";
import { isPublishedAs, mySets, publish } from "/static/sets.js";
import { startGame } from "/static/start.js";
import { preference } from "/static/storage.js";

const form = $("#set-up");
const isDealt = () => form.elements.gods.value === "dealt";
const seatRows = () => $$(".seat-row", form).filter((row) => $(".player", row).value);

function options() {
  const chosen = $$("#options input:checked", form);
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

const published = new Map();

/** The chosen set's id on the server, or "" for the server's own content. */
async function setId() {
  const [{ value, dataset }] = form.elements.set.selectedOptions;
  if (!("mine" in dataset)) return value;
  if (!published.has(value)) published.set(value, await publish(value));
  return published.get(value);
}

/** The workshop may have changed them in another tab. */
function offerMySets() {
  const sets = mySets();
  let chosen = form.elements.set.value;
  // A set in the address is usually one of this browser's own, and need not be offered twice.
  for (const given of $$("[name=set] > option", form)) {
    const same = sets.find(({ key }) => isPublishedAs(key, given.value));
    if (!same) continue;
    if (given.selected) chosen = same.key;
    given.remove();
  }
  const offered = sets.map(({ key, name }) => new Option(name, key, false, key === chosen));
  for (const option of offered) option.dataset.mine = "";
  published.clear();
  $("#my-sets").replaceChildren(...offered);
  $("#my-sets").hidden = offered.length === 0;
}

function deal(gods) {
  return gods
    .map((god) => [Math.random(), god])
    .sort(([a], [b]) => a - b)
    .map(([, god]) => god);
}

let latest = 0;
let hasChosenHints = false;

async function update() {
  form.classList.toggle("dealt", isDealt());
  for (const row of $$(".seat-row", form)) {
    const player = $(".player", row).value;
    row.classList.toggle("empty", !player);
    $(".name", row).hidden = player !== "human";
  }
  // Until the host says otherwise, hints are for a player alone with bots.
  const people = seatRows().filter((row) => ["human", "open"].includes($(".player", row).value));
  const { hints } = form.elements;
  if (hints && !hasChosenHints) hints.checked = people.length === 1;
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
  query.push(["set", await setId()]);
  const tally = await get(`/parts/reconstructions?${new URLSearchParams(query)}`);
  if (mine === latest) $("#reconstructions").innerHTML = tally;
}

on("change", "#set-up", (_, { target }) => {
  hasChosenHints ||= target.name === "hints";
  return update();
});
on("submit", "#set-up", () => {
  const gods = isDealt() ? deal(possibleGods()) : possibleGods();
  const seats = {};
  const names = {};
  for (const [index, row] of seatRows().entries()) {
    const name = $(".name", row);
    seats[gods[index]] = $(".player", row).value;
    if (!name.hidden && name.value.trim()) names[gods[index]] = name.value.trim();
  }
  const setUp = { seats, names, options: options(), hints: form.elements.hints?.checked };
  if (form.elements.clock) setUp.clock = JSON.parse(form.elements.clock.value);
  setUp.name = form.elements.table.value;
  // A page that extends this one may add to it.
  form.dispatchEvent(new CustomEvent("set-up", { detail: setUp }));
  return whileDisabled($("#begin"), async () =>
    startGame({ ...setUp, set: (await setId()) || null }, form.action),
  );
});

// The level that was chosen on the home page.
for (const player of $$(".player", form)) {
  if (player.value === form.dataset.usualBot) player.value = preference("level", player.value);
}

addEventListener("storage", offerMySets);
addEventListener("pageshow", () => {
  offerMySets();
  update().catch((error) => notify(error.message));
});
