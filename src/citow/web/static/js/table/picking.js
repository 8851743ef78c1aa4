// Answering by pointing. Every answer is a button in the prompt bar, in a group of its own step;
// a button's `data-target` selects the things on the table that stand for it.

import { $, $$, on } from "../page.js";
import { bringIntoView, uncoverMap } from "./panes.js";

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

export function stopPicking() {
  buttons = new Map();
  for (const thing of $$(".legal, .selected, .focus", table)) {
    thing.classList.remove("legal", "selected", "focus");
  }
  for (const thing of $$("#tray [aria-pressed]")) thing.ariaPressed = "false";
  for (const badge of $$("[data-cost]", table)) badge.textContent = "";
  table.classList.remove("is-placing");
}

/** Shows the answers of one step, and lights up what they point at. "" is the first step. */
export function offer(name = step) {
  stopPicking();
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
  table.classList.toggle("is-placing", Boolean($("[data-region].legal", table)));
}

export function forgetPick() {
  step = "";
}

/** The answer that a click on `element` stands for: that of the nearest lit thing around it. */
export function answerAt(element) {
  return buttons.get(element.closest(".legal"));
}

function goTo(name) {
  const byKeyboard = document.activeElement.matches(":focus-visible");
  const [left] = pickedThings();
  offer(name === step ? "" : name);
  uncoverMap();
  if (!byKeyboard) return;
  const next =
    !step && left?.matches("button") ? left : $(".choices :not([hidden])", groupOf(step));
  next?.focus();
}

on("click", "[data-next]", (button) => goTo(button.dataset.next));
on("keydown", "body", (_, event) => {
  if (event.key === "Escape" && step && !$("dialog[open]")) goTo("");
});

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
