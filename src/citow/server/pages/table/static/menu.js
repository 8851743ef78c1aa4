import { markFresh } from "/static/fresh.js";
import { $, $$, on } from "/static/page.js";
import { prefer, preference } from "/static/storage.js";
import "./dialogs.js";

for (const input of $$("[name=pace]")) {
  input.checked = Number(input.value) === preference("pace", 1);
}

on("click", "#open-menu", () => {
  markFresh($("#menu"));
  $("#menu").showModal();
});
on("change", "[name=pace]", (input) => prefer("pace", Number(input.value)));
