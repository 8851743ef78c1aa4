// The service worker: it shows turn alerts while the game's tab is closed, and caches nothing.

async function tabsAt(url) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const { pathname } = new URL(url, self.location.origin);
  return tabs.filter((tab) => new URL(tab.url).pathname === pathname);
}

async function announce({ title, body, url, tag }) {
  if ((await tabsAt(url)).some((tab) => tab.visibilityState === "visible")) return;
  await self.registration.showNotification(title, { body, tag, data: url });
}

async function visit(url) {
  const [tab] = await tabsAt(url);
  await (tab ? tab.focus() : self.clients.openWindow(url));
}

self.addEventListener("push", (event) => event.waitUntil(announce(event.data.json())));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(visit(event.notification.data));
});
