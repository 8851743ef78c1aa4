// What every page needs: its words, notices and the language switch.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

export const words = JSON.parse($("#words").textContent);

/** Puts each of `values` in the place of its `%name`. */
export const filled = (text, values) => text.replace(/%([a-z]+)/g, (_, name) => values[name]);

const NOTICE_MS = 7000;
let noticeTimer;

export function notify(text, { good = false } = {}) {
  const notice = $("#notice");
  notice.textContent = text;
  notice.classList.toggle("good", good);
  // Showing it afresh lifts it above any open dialog.
  notice.togglePopover(false);
  notice.togglePopover(true);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.togglePopover(false), NOTICE_MS);
}

/** Handles `type` on any element matching `selector`, now or later; a failure becomes a notice. */
export function on(type, selector, handle) {
  document.addEventListener(type, async (event) => {
    const element = event.target.closest?.(selector);
    if (!element) return;
    if (type === "submit") event.preventDefault();
    try {
      await handle(element, event);
    } catch (error) {
      notify(error.message);
    }
  });
}

/** Keeps a second click from repeating `work` while it is under way. */
export async function whileDisabled(button, work) {
  button.disabled = true;
  try {
    return await work();
  } finally {
    button.disabled = false;
  }
}

/** Copies the link in a field. Over plain HTTP there is no `clipboard`, only the older command. */
export async function copyFrom(field) {
  field.select();
  await navigator.clipboard?.writeText(field.value);
  const isCopied = navigator.clipboard || document.execCommand("copy");
  notify(isCopied ? words.copied : words.copyByHand, { good: true });
}

on("click", "[data-language]", async (button) => {
  await fetch(`/parts/language/${button.dataset.language}`, { method: "PUT" }).catch(() => {
    throw new Error(words.unreachable);
  });
  location.reload();
});
on("click", "[data-close]", (button) => button.closest("dialog").close());
on("click", "#notice", (notice) => notice.togglePopover(false));

// On an iPhone's Home Screen the site has no address bar, and a link that is tapped opens in Safari.
if (navigator.standalone) $("#open-link")?.removeAttribute("hidden");
on("click", "#open-link button", () => {
  const link = prompt(words.pasteLink)?.trim();
  if (!link) return;
  if (!link.startsWith(`${location.origin}/`)) throw new Error(words.foreignLink);
  location.assign(link);
});
