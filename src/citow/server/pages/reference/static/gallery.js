// The card gallery's filters.

import { $, $$, on } from "/static/page.js";
import { keep, recall } from "./address.js";

const form = $("#filters");
const chosen = () => Object.fromEntries(new FormData(form));

function filter() {
  const wishes = Object.entries(chosen()).filter(([, value]) => value);
  for (const card of $$(".card-wall > li")) {
    card.hidden = !wishes.every(([name, value]) => card.dataset[name].split(" ").includes(value));
  }
  for (const deck of $$(".deck")) deck.hidden = !$(".card-wall > :not([hidden])", deck);
  const shown = $$(".card-wall > :not([hidden])").length;
  $("#shown").textContent = shown;
  $("#no-cards").hidden = shown > 0;
}

on("change", "#filters", () => {
  keep(chosen());
  filter();
});

if (form) {
  for (const name of Object.keys(chosen())) form.elements[name].value = recall(name);
  filter();
  // Whoever followed a link to one card wants all of it.
  const linked = document.getElementById(location.hash.slice(1));
  linked?.querySelector("details")?.setAttribute("open", "");
}
