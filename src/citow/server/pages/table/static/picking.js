// Answering by pointing. Every answer is a button in the prompt bar, in a group of its own step;
// a button's `data-target` selects the things on the table that stand for it.

import { markFresh } from "/static/fresh.js";
import { $, $$, on } from "/static/page.js";
import { hideForecast, showForecast, showGains } from "./forecast.js";
import { bringIntoView, uncoverMap } from "./panes.js";

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
// Within each of these, the arrow keys lead from one thing to the next.
const ROWS = [".choices button:not([hidden])", "#tray :is(.follower, .held-card)", ".b-heading"];
const table = $("#table");
let buttons = new Map();
let step = "";

const groupOf = (name) => $(`.answers[data-step="${CSS.escape(name)}"]`);

const thingsFor = (button) => (button?.dataset.target ? $$(button.dataset.target, table) : []);
const pickedThings = () => thingsFor($(`.answers [data-next="${CSS.escape(step)}"]`));

function light(button) {
  for (const thing of thingsFor(button)) {
    buttons.set(thing, button);
    thing.classList.add("legal");
    const badge = thing.matches("[data-region]") && $("[data-cost]", thing);
    if (badge) badge.textContent = button.dataset.price ?? "";
  }
}

function unlight() {
  table.dispatchEvent(new Event("offer"));
  buttons = new Map();
  for (const thing of $$(".legal, .selected, .focus", table)) {
    thing.classList.remove("legal", "selected", "focus");
  }
  for (const thing of $$("#tray [aria-pressed]")) thing.ariaPressed = "false";
  for (const badge of $$("[data-cost]", table)) badge.textContent = "";
  for (const gains of $$(".b-gains", table)) gains.replaceChildren();
  table.classList.remove("is-placing");
}

export function stopPicking() {
  unlight();
  hideForecast();
}

/** For when the table has come to rest. */
export function offer() {
  showStep(step);
  showForecast();
}

/** Shows the answers of one step, and lights up what they point at. "" is the first step. */
function showStep(name) {
  unlight();
  step = groupOf(name) ? name : "";
  for (const group of $$(".answers")) group.hidden = group.dataset.step !== step;
  const group = groupOf(step);
  if (!group) return;

  for (const button of $$("[data-target]", group)) light(button);
  // The tray stays live, so that one click changes the player's mind.
  for (const button of $$(".answers [data-from-tray]")) light(button);
  for (const thing of pickedThings()) {
    thing.classList.add("selected");
    if (thing.ariaPressed) thing.ariaPressed = "true";
  }
  const about = $(`[data-region="${group.dataset.about}"]`, table);
  about?.classList.add("focus");
  if (about) bringIntoView(about);
  const toRegions = $$("[data-region].legal", table).map((region) => buttons.get(region));
  table.classList.toggle("is-placing", toRegions.length > 0);
  const lit = buttons;
  showGains(toRegions, () => buttons === lit);
}

export const currentStep = () => step;
export const isAsking = () => table.ariaBusy === "false" && Boolean(groupOf(step));

export function forgetPick() {
  step = "";
}

/** The answer that a click on `element` stands for: that of the nearest lit thing around it. */
export function answerAt(element) {
  return buttons.get(element.closest(".legal"));
}

function goTo(name) {
  const byKeyboard = document.activeElement.matches(":focus-visible");
  const [left] = [...pickedThings(), $(`.choices [data-next="${CSS.escape(step)}"]`)];
  showStep(name === step ? "" : name);
  markFresh($("#prompt"));
  uncoverMap();
  if (!byKeyboard) return;
  const canReturn = !step && left?.matches("button") && left.offsetParent;
  (canReturn ? left : $(".choices > :not([hidden])", groupOf(step)))?.focus();
}

on("click", "[data-next]", (button) => goTo(button.dataset.next));
on("keydown", "body", (_, event) => {
  if (event.key === "Escape" && step && !$("dialog[open]")) goTo("");
});
on("keydown", ".b-heading", (heading, event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  heading.dispatchEvent(new MouseEvent("click", { bubbles: true }));
});
for (const row of ROWS) {
  on("keydown", row, (thing, event) => {
    if (!(event.key in ARROWS) || event.altKey) return;
    event.preventDefault();
    const things = $$(row, thing.closest(".answers, #table"));
    things.at((things.indexOf(thing) + ARROWS[event.key]) % things.length).focus();
  });
}

for (const [type, pointed] of [
  ["pointerover", true],
  ["focusin", true],
  ["pointerout", false],
  ["focusout", false],
]) {
  on(type, ".answers [data-target]", (button) => {
    for (const thing of thingsFor(button)) {
      thing.classList.toggle("focus", pointed);
    }
  });
}
