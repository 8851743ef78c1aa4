// Which set is open, and making, naming, opening and sharing sets.

import { get, request } from "/static/api.js";
import { $, copyFrom, filled, notify, on, whileDisabled } from "/static/page.js";
import { sharing } from "/static/phones/phones.js";
import { deleteSet, fileOf, mySets, publish, readSet, writeSet } from "/static/sets.js";
import { prefer, preference } from "/static/storage.js";

const said = $("#workshop").dataset;
const OPEN = "citow.workshop.open";
// So that two tabs which both start with no set start the same one.
const FIRST = "0";

let key = sessionStorage.getItem(OPEN) ?? preference("set", FIRST);
if (!readSet(key)) key = mySets()[0]?.key ?? FIRST;
sessionStorage.setItem(OPEN, key);

const setOf = (changes) => ({ changes, checked: [], drafts: {} });

/** Read afresh each time, since another tab may have changed it. It is stored once it is changed. */
export const openSet = () => readSet(key) ?? setOf({ name: said.firstName });
export const keep = (set) => writeSet(key, set);

export function listSets() {
  const sets = readSet(key) ? mySets() : [...mySets(), { key, name: said.firstName }];
  $("#set").replaceChildren(...sets.map((set) => new Option(set.name, set.key)));
  $("#set").value = key;
}

function choose(chosen) {
  key = chosen;
  sessionStorage.setItem(OPEN, key);
  prefer("set", key);
  document.dispatchEvent(new Event("set-chosen"));
}

function add(changes) {
  const made = `${Date.now()}-${crypto.getRandomValues(new Uint16Array(1))}`;
  writeSet(made, setOf(changes));
  choose(made);
}

/** As a set of its own, so that it never overwrites one. Opening it twice makes no second copy. */
async function open(file, name) {
  const path = `/parts/workshop/opened?${new URLSearchParams({ name })}`;
  const read = await request("POST", path, { file: new Blob([file]) });
  const changes = { name: name.replace(/\.\w+$/, "").slice(0, 60) || said.unnamed, ...read };
  const isSame = (set) => JSON.stringify(readSet(set.key).changes) === JSON.stringify(changes);
  const held = mySets().find(isSame);
  if (held) choose(held.key);
  else add(changes);
  notify(filled(said.opened, changes), { good: true });
}

export const openLink = async (id) => open(await get(`/api/sets/${encodeURIComponent(id)}`), "");

export function complain(text) {
  $("#problem").textContent = text;
  $("#problem").hidden = !text;
}

export const notOpened = (error) => complain(error.message);

function stored() {
  keep(openSet());
  return key;
}

on("change", "#set", (list) => choose(list.value));
on("click", "#rename-set, #new-set", (button) => {
  $("#naming").dataset.for = button.id;
  $("#naming input").value = button.id === "new-set" ? "" : openSet().changes.name;
  $("#naming").showModal();
  $("#naming input").select();
});
on("submit", "#naming form", () => {
  const name = $("#naming input")
    .value.replace(/[\s\p{Cc}\p{Cs}\p{Bidi_C}]+/gu, " ")
    .trim();
  if (!name) return;
  $("#naming").close();
  if ($("#naming").dataset.for === "new-set") return add({ name });
  const set = openSet();
  keep({ ...set, changes: { ...set.changes, name } });
  listSets();
});
on("click", "#delete-set", () => {
  if (!confirm(filled(said.sureToDelete, openSet().changes))) return;
  deleteSet(key);
  choose(mySets()[0]?.key ?? FIRST);
});
on("click", "#open-set", () => $("#file").click());
on("change", "#file", async (chooser) => {
  const [file] = chooser.files;
  chooser.value = "";
  if (file.size > Number(said.largestFile)) return notOpened(new Error(said.tooLarge));
  await open(file, file.name).catch(notOpened);
});

on("click", "[data-download]", async () => {
  const file = new Blob([await fileOf(stored())], { type: "application/toml" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `${openSet().changes.name}.toml`;
  link.click();
});

async function addressWithSet(button, path) {
  const address = new URL(path, location.origin);
  address.searchParams.set("set", await whileDisabled(button, () => publish(stored())));
  return address.pathname + address.search + address.hash;
}

on("click", "[data-with-set]", async (button) => {
  location.assign(await addressWithSet(button, button.dataset.withSet));
});

async function showLink() {
  $("#link").value = (await sharing()).origin + $("#link-code").dataset.phones;
}

addEventListener("wifi", showLink);
on("click", "#share", async (button) => {
  $("#link-code").dataset.phones = await addressWithSet(button, "/workshop");
  await showLink();
  $("#sharing").showModal();
});
on("click", "#copy-link", () => copyFrom($("#link")));
