{% load static %}// Shows notices, and a plain page when the site cannot be reached. These three files are all that it ever keeps.
const OFFLINE = "{% url 'offline' %}";
const ICON = "{% static 'app/icon-192.png' %}";
const KEPT = [OFFLINE, ICON, "{% static 'app/offline.css' %}"];
const CACHE = "offline";

async function install() {
  await caches.delete(CACHE);
  await (await caches.open(CACHE)).addAll(KEPT);
  await self.skipWaiting();
}

async function activate() {
  // So that a page does not wait for this worker to wake.
  await self.registration.navigationPreload?.enable();
  await self.clients.claim();
}

async function pageOrOffline(event) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return (await caches.match(OFFLINE, { ignoreVary: true })) ?? Response.error();
  }
}

async function show(notice) {
  await self.registration.showNotification(notice.title, {
    body: notice.body,
    tag: notice.tag,
    renotify: notice.rings,
    silent: !notice.rings,
    icon: ICON,
    badge: "{% static 'app/badge.png' %}",
    data: { url: notice.url },
  });
  await self.navigator.setAppBadge?.(notice.awaiting);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

self.addEventListener("fetch", (event) => {
  const { mode, method, url } = event.request;
  // A form that fails is left to the browser, which can send it again.
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(pageOrOffline(event));
  else if (KEPT.includes(new URL(url).pathname)) {
    event.respondWith(fetch(event.request).catch(() => caches.match(url, { ignoreVary: true })));
  }
});

// In a window of its own, since one that is open may have a dialog half filled in.
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data.url));
});
