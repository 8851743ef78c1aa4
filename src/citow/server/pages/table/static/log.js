// The log is one stop for the Tab key. Within it, the side arrows visit its cards and rules.

import { $$, on } from "/static/page.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

on("keydown", ".log", (log, event) => {
  const step = STEPS[event.key];
  if (!step || event.altKey) return;
  event.preventDefault();
  const buttons = $$("button", log);
  const at = buttons.indexOf(event.target);
  (at < 0 ? buttons.at(-1) : buttons[at + step])?.focus();
});
