// The service worker: it shows turn alerts, and caches nothing.

async function tabsAt(url) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const { pathname } = new URL(url, self.location.origin);
  return tabs.filter((tab) => new URL(tab.url).pathname === pathname);
}

// Every push must show something: Safari ends the subscription at the third that does not.
async function announce({ title, body, url, tag }) {
  const silent = (await tabsAt(url)).some((tab) => tab.visibilityState === "visible");
  const options = { body, tag, data: url, icon: "/static/art/icon-192.png" };
  await self.registration.showNotification(title, { ...options, silent, renotify: !silent });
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
