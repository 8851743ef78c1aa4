// The player aid follows its form.

import { get } from "/static/api.js";
import { $, on } from "/static/page.js";
import { keep, recall } from "./address.js";

let latest;

function showWhetherPrintable() {
  $("#print").disabled = !$("#aid .paper");
}

on("change", "#aid-form", async (form) => {
  const data = new FormData(form);
  keep({ ...Object.fromEntries(data), gods: data.getAll("gods").filter(Boolean).join(",") });
  data.set("set", recall("set"));
  const request = get(`/parts/rules/aid?${new URLSearchParams(data)}`);
  latest = request;
  const pages = await request;
  if (request !== latest) return;
  $("#aid").innerHTML = pages;
  showWhetherPrintable();
});
on("click", "#print", () => print());

if ($("#aid")) showWhetherPrintable();
