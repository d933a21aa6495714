// Offers notices where this browser can have them, and asks its permission only after a tap.
import { headers, notify, notifyOffline, refusal } from "./page.js";

const PUT_OFF = `notices-put-off:${document.body.dataset.user}`;
const PUT_OFF_DAYS = 30;
const box = document.getElementById("push");

const currentSubscription = async () => (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();

async function state() {
  if (!isSecureContext) return "insecure";
  // Only Apple's browsers have `standalone`, and on a phone they have push only once the site is installed.
  if (!window.PushManager) return navigator.standalone === false ? "iphone" : "unable";
  if (Notification.permission === "denied") return "blocked";
  return "subscribed" in box.dataset && (await currentSubscription()) ? "on" : "off";
}

function isPutOff() {
  if (!("mayBePutOff" in box.dataset)) return false;
  return Date.now() - Number(localStorage.getItem(PUT_OFF)) < PUT_OFF_DAYS * 24 * 3600 * 1000;
}

async function draw() {
  const now = await state();
  for (const part of box.querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== now;
  box.hidden = isPutOff() || !box.querySelector("[data-when]:not([hidden])");
}

async function newSubscription(key) {
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that is left from before may be dead, or for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

async function subscribe() {
  // First of all: Safari asks only while the tap is fresh.
  if ((await Notification.requestPermission()) !== "granted") return draw();
  const { key } = await (await fetch(box.dataset.url)).json();
  const subscription = await newSubscription(key).catch(() => notify(box.dataset.failed));
  if (!subscription) return;
  const { endpoint, keys } = subscription.toJSON();
  const body = new URLSearchParams({ endpoint, ...keys });
  const response = await fetch(box.dataset.url, { method: "POST", body, headers: headers() });
  if (response.ok) location.assign("/notices/");
  else notify(refusal(response.status, response.headers.get("Content-Type"), await response.text()));
}

box?.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-puts-off]")) {
    localStorage.setItem(PUT_OFF, Date.now());
    box.hidden = true;
  } else if (button) {
    button.disabled = true;
    await subscribe().catch(notifyOffline);
    button.disabled = false;
  }
});

if (box) draw();
