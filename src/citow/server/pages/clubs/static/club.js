// A club's page: draws the tab in the address, keeps it fresh, and sends its forms and buttons.

import { post } from "/static/api.js";
import { showDates } from "/static/deadlines.js";
import { markFresh } from "/static/fresh.js";
import { morph } from "/static/morph.js";
import { $, $$, copyFrom, notify, on, whileDisabled, words } from "/static/page.js";
import { sharing } from "/static/phones/phones.js";
import { asPlayer, keyIfAny, playerKey } from "/static/player.js";
import { mySets, publish } from "/static/sets.js";
import { fetchPass, keepInvitation, keptInvitation, offerName, takeName } from "./membership.js";

const REFRESH_MS = 5000;
const TABS = ["tables", "season", "past", "members", "settings"];
const id = location.pathname.split("/")[2];
const api = `/api/clubs/${id}`;
const parts = `/parts/clubs/${id}`;
const page = $("#club");
let shown;
let latest = 0;

// Drawing

const isBeingFilled = () => $("dialog[open], [data-still], #join-club");
const myGames = () => $$("[data-my-game]", page);
const myChairs = () => $$("[data-seated]", page).length;
const idOf = (game) => game.dataset.myGame;

async function draw({ unasked = false } = {}) {
  const mine = ++latest;
  const tab = TABS.find((one) => one === new URLSearchParams(location.search).get("tab"));
  let html;
  try {
    html =
      (await keyIfAny()) && (await asPlayer("GET", `${parts}/${tab ?? TABS[0]}${location.search}`));
  } catch (error) {
    if (error.code === "not-organiser") return go("?");
    if (!["no-club", "bad-key"].includes(error.code)) throw error;
  }
  if (mine !== latest || (unasked && (html === shown || isBeingFilled()))) return;
  if (!html) return drawForOutsider();
  shown = html;
  const [known, chairs] = [myGames().map(idOf), myChairs()];
  morph(page, html);
  // Whoever waits at a table, or has a live clock started for them, must not miss the start.
  const begun = myGames().find((game) => !known.includes(idOf(game)));
  if (unasked && begun && (myChairs() < chairs || "live" in begun.dataset))
    return location.assign(`/games/${idOf(begun)}`);
  // What moved under a finger must not be pressed by mistake.
  if (unasked) markFresh(page);
  $("#closed").hidden = true;
  document.title = $("h1", page).textContent;
  history.replaceState(null, "", location.pathname + location.search);
  showDates(page);
  $("#my-sets")?.replaceChildren(...mySets().map(({ key, name }) => new Option(name, key)));
  await showInvitation();
}

async function drawForOutsider() {
  shown = undefined;
  const invitation = location.hash.slice(1);
  page.innerHTML = await post(`${parts}/invitation`, { invitation }).catch((error) => {
    if (error.isTemporary) throw error;
    return "";
  });
  $("#closed").hidden = page.hasChildNodes();
  if ($("#join-club")) await offerName($("#join-club"));
}

async function showInvitation() {
  const section = $("#invitation");
  const invitation = section && keptInvitation(id, section.dataset.mark);
  if (!invitation) return;
  section.classList.add("known");
  const path = `/clubs/${id}#${invitation}`;
  for (const button of $$("[data-phones], #only-here button", section))
    button.dataset.phones = path;
  const { origin, isClosed } = await sharing();
  $("input", section).value = origin + path;
  $("#only-here", section).hidden = !isClosed;
}

function go(query) {
  history.pushState(null, "", query);
  scrollTo(0, 0);
  return draw();
}

// Sending

function bodyOf(form) {
  const body = {};
  for (const field of $$("[name]", form)) {
    const { name, type, value, checked } = field;
    const [key, inner] = name.split(".");
    const given = "json" in field.dataset || name === "clock" ? JSON.parse(value) : value;
    if (type === "checkbox" && field.hasAttribute("value"))
      body[key] = [...(body[key] ?? []), ...(checked ? [value] : [])];
    else if (type === "checkbox") body[key] = checked;
    else if (inner) body[key] = { ...body[key], ...(value && { [inner]: given }) };
    else if (value && (type !== "radio" || checked)) body[key] = given;
  }
  return body;
}

async function send(control, body) {
  const { send: route, confirm: question, done, leaves } = control.dataset;
  if (question && !confirm(question)) return;
  const [method, path] = route.split(" ");
  const answer = await asPlayer(method, api + path, body).catch(async (error) => {
    if (!error.isTemporary && !isBeingFilled()) await draw();
    throw error;
  });
  if (answer.invitation) keepInvitation(id, answer);
  if (answer.game) return location.assign(`/games/${answer.game}`);
  if (leaves !== undefined) return location.assign("/clubs");
  control.closest("dialog")?.close();
  await (path === "/seasons" ? go(`?tab=season&id=${answer.id}`) : draw());
  if (done) notify(done, { good: true });
}

/** Not by disabling it, which a redraw would undo and which would lose the keyboard's focus. */
let isSending = false;
async function sendOnce(control, makeBody) {
  if (isSending) return;
  isSending = true;
  try {
    await send(control, await makeBody());
  } finally {
    isSending = false;
  }
}

on("click", "button[data-send]", (button) =>
  sendOnce(button, () => JSON.parse(button.dataset.body ?? "null")),
);
on("submit", "form[data-send]", (form) =>
  sendOnce(form, async () => {
    const body = bodyOf(form);
    if ($("#my-sets :checked", form)) body.set = await publish(body.set);
    return body;
  }),
);
on("submit", "#join-club", (form) =>
  whileDisabled($("button", form), async () => {
    await takeName(form);
    await asPlayer("POST", `${api}/members`, { invitation: location.hash.slice(1) });
    await start();
  }),
);
on("click", "[data-download]", async ({ dataset }) => {
  const headers = { Authorization: `Bearer ${await playerKey()}` };
  const answer = await fetch(api + dataset.download, { headers }).catch(() => null);
  if (!answer?.ok) throw new Error(words.failed);
  const href = URL.createObjectURL(await answer.blob());
  Object.assign(document.createElement("a"), { href, download: dataset.file }).click();
});
on("click", "[data-goes]", (link, event) => {
  event.preventDefault();
  return go(link.search);
});
on("click", "[data-opens]", ({ dataset }) => $(`#${dataset.opens}`).showModal());
on("click", "#invitation [data-copy]", () => copyFrom($("#invitation input")));

async function start() {
  // With a key that has been shut out, the page is drawn for an outsider.
  await fetchPass().catch(() => {});
  await draw().catch((error) => notify(error.message));
}

addEventListener("wifi", showInvitation);
addEventListener("popstate", start);
start();
// A failed refresh leaves the page as it is; the next one tries again.
setInterval(() => {
  if (shown && !document.hidden && !isBeingFilled()) draw({ unasked: true }).catch(() => {});
}, REFRESH_MS);
