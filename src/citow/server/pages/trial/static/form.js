import { get } from "/static/api.js";
import { $, $$, filled, on, whileDisabled } from "/static/page.js";
import { isPublishedAs, mySets, publish } from "/static/sets.js";
import { myTrials, startTrial } from "/static/trial/start.js";

const form = $("#new-trial");

// A set in the address is usually one of this browser's own, and need not be offered twice.
// Another version of it is offered, so that the two can be compared.
const given = $$("#sets label");
const others = [];
for (const set of mySets()) {
  const same = given.find((choice) => isPublishedAs(set.key, choice.control.value));
  if (same) $("bdi", same).textContent = set.name;
  else others.push(set);
}
for (const { key, name } of others) {
  const choice = $("#own-set").content.cloneNode(true);
  const isNamesake = given.some((one) => $("bdi", one).textContent === name);
  $("input", choice).dataset.key = key;
  $("bdi", choice).textContent = isNamesake ? filled(form.dataset.namesake, { name }) : name;
  $("#sets").append(choice);
}

const idOf = (box) => (box.dataset.key ? publish(box.dataset.key) : box.value);

on("submit", "#new-trial", () =>
  whileDisabled($("#begin"), async () => {
    for (const group of $$("[data-fault]", form)) {
      const { least, most, fault } = group.dataset;
      const count = $$(":checked", group).length;
      if (count < least || count > most) throw new Error(fault);
    }
    const options = $$("[data-option]", form).map(({ name, value }) => [name, JSON.parse(value)]);
    await startTrial({
      sets: await Promise.all($$("#sets :checked").map(idOf)),
      gods: new FormData(form).getAll("god"),
      options: Object.fromEntries(options),
      bot: form.elements.bot.value,
      games: Number(form.elements.games.value),
    });
  }),
);

const earlier = myTrials().slice(0, form.dataset.mostListed);
if (earlier.length) {
  const query = new URLSearchParams(earlier.map((id) => ["trial", id]));
  $("#earlier").innerHTML = await get(`/parts/trials?${query}`).catch(() => "");
}
