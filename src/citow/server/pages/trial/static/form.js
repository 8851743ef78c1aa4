import { get } from "/static/api.js";
import { $, $$, on, whileDisabled } from "/static/page.js";
import { mySets, publish } from "/static/sets.js";
import { myTrials, startTrial } from "/static/trial/start.js";

const form = $("#new-trial");

// A set in the address is usually one of this browser's own, and need not be offered twice.
const given = $$("#sets bdi").map((name) => name.textContent);
for (const { key, name } of mySets().filter((set) => !given.includes(set.name))) {
  const choice = $("#own-set").content.cloneNode(true);
  $("input", choice).dataset.key = key;
  $("bdi", choice).textContent = name;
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
