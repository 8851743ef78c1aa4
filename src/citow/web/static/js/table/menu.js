import { $, on } from "../page.js";
import { prefer, preference } from "../shelf.js";

$(`[name=pace][value="${preference("pace", 1)}"]`).checked = true;

on("click", "#open-menu", () => $("#menu").showModal());
on("change", "[name=pace]", (input) => prefer("pace", Number(input.value)));
