// Links for other devices: their address, their QR code, and opening the server to the Wi-Fi.
// A button with `data-phones="/path"` shows that path. The window hears "wifi" after each change.

import { get, post, request } from "/static/api.js";
import { markFresh } from "/static/fresh.js";
import { $, copyFrom, on, whileDisabled } from "/static/page.js";

const PARTS = "/parts/phones";
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

document.head.append(create("link", { rel: "stylesheet", href: "/static/phones/phones.css" }));
const dialog = create("dialog", { id: "phones" });
dialog.setAttribute("aria-labelledby", "phones-title");
// The link may hold a key.
dialog.addEventListener("close", () => dialog.open || dialog.remove());
let shownPath;

/** The `origin` that links for others start with. If `isClosed`, they work only on this machine. */
export async function sharing() {
  const { origin, isClosed } = await get(`${PARTS}/origin`);
  return { origin: origin ?? location.origin, isClosed };
}

export async function showOnPhones(path) {
  dialog.innerHTML = await post(PARTS, { origin: location.origin, path });
  shownPath = path;
  markFresh(dialog);
  if (dialog.open) return $("[data-close]", dialog).focus();
  document.body.append(dialog);
  dialog.showModal();
}

export const closePhones = () => dialog.close();

async function changeWifi(button, method, json) {
  try {
    await whileDisabled(button, () => request(method, `${PARTS}/wifi`, { json }));
  } finally {
    // After a refusal too, since the machine's addresses may have changed.
    dispatchEvent(new Event("wifi"));
    if (dialog.open) await showOnPhones(shownPath);
  }
}

on("click", "[data-phones]", (button) => showOnPhones(button.dataset.phones));
on("click", "#find-wifi", () => showOnPhones(shownPath));
on("click", "#copy-phone-link", () => copyFrom($(".phone-link input", dialog)));
on("click", "#close-wifi", (button) => changeWifi(button, "DELETE"));
on("submit", "[data-open-wifi]", (form) =>
  changeWifi($("button", form), "PUT", { ip: form.elements.ip.value }),
);
