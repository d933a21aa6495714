// The service worker, and the count on the installed site's icon.

const isSignedIn = Boolean(document.body.dataset.user);

async function showCount() {
  const response = await fetch("/notices/awaiting/", { cache: "no-store" });
  await navigator.setAppBadge((await response.json()).awaiting);
}

if (isSignedIn) navigator.serviceWorker?.register("/service-worker.js").catch(() => {});

if (navigator.setAppBadge && matchMedia("(display-mode: standalone)").matches) {
  const update = () => (isSignedIn ? showCount() : navigator.clearAppBadge()).catch(() => {});
  update();
  document.addEventListener("played", update);
  document.addEventListener("visibilitychange", update);
}
