// Questions to the server about the version on show, which may be an earlier one.

import { get } from "/static/api.js";
import { $ } from "/static/page.js";
import { god, parts, token } from "./seat.js";

const answers = new Map();
let about = "";

const shown = () => `${parts}/${$("#table").dataset.version}`;

/** While the table shows the player's plan, the questions are about that. */
function addressOf(path) {
  const address = new URL(`${shown()}/${path}`, location);
  const { plan } = $("#table").dataset;
  if (plan) address.searchParams.set("plan", plan);
  return address;
}

export const fetchShown = (path) => get(addressOf(path), token());

/** For what nobody has clicked for: it is asked once, and its failure needs no notice. */
export function ask(path) {
  const now = `${god()} ${addressOf("")}`;
  if (now !== about) answers.clear();
  about = now;
  if (!answers.has(path)) {
    answers.set(
      path,
      fetchShown(path).catch(() => void answers.delete(path)),
    );
  }
  return answers.get(path);
}
