// New posts and state arrive by polling. The composer and the dialog are never touched.
import { headers, notify, whenLoaded } from "./page.js";

const SECONDS_BETWEEN_POLLS = 8;
let polling = Promise.resolve();
let signedOut = false;

// The server versions each part. One that has no version is always replaced.
const isCurrent = (old, fresh) => fresh.dataset.version && old?.dataset.version === fresh.dataset.version;

/** Replace only the children that have changed, so that what is being read or has been unfolded stays put. */
function merge(current, fresh) {
  const wanted = [...fresh.children].map((child) => {
    const old = document.getElementById(child.id);
    if (isCurrent(old, child)) return old;
    const folds = old?.querySelectorAll("details") ?? [];
    if (folds.length === child.querySelectorAll("details").length) {
      child.querySelectorAll("details").forEach((fold, index) => (fold.open = folds[index].open));
    }
    delete child.dataset.new;
    return child;
  });
  for (const child of [...current.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => {
    if (current.children[index] === child) return;
    current.insertBefore(child, current.children[index] ?? null);
    htmx.process(child);
    htmx.trigger(child, "htmx:load");
  });
}

async function fetchNews() {
  const poller = document.getElementById("poller");
  const response = await fetch(poller.dataset.url, { headers: headers() });
  if (response.status === 401 && !signedOut) notify(await response.text());
  signedOut = response.status === 401;
  if (response.status !== 200) return;
  const fresh = document.createElement("div");
  fresh.innerHTML = await response.text();
  const typing = document.activeElement.closest("#composer");
  const top = typing?.getBoundingClientRect().top;
  for (const part of fresh.querySelectorAll("[data-merge]")) merge(document.getElementById(part.id), part);
  poller.replaceWith(fresh.querySelector("#poller"));
  // Posts grow above the composer, which must not move under the writer's fingers.
  if (typing) scrollBy(0, typing.getBoundingClientRect().top - top);
}

/** One at a time. A failed poll is simply tried again at the next. */
const poll = () => (polling = polling.then(fetchNews).catch(() => {}));

async function showMyMove() {
  await poll();
  document.querySelector("#posts > article:last-of-type")?.scrollIntoView({ behavior: "smooth", block: "center" });
}

if (document.getElementById("poller")) {
  const pollIfSeen = () => document.hidden || poll();
  setInterval(pollIfSeen, SECONDS_BETWEEN_POLLS * 1000);
  document.addEventListener("visibilitychange", pollIfSeen);
  document.addEventListener("played", showMyMove);
  document.addEventListener("posted", showMyMove);
  // A resent form answers with a post that is already here.
  whenLoaded((root) => root.matches("article") && document.querySelectorAll(`#${root.id}`).length > 1 && root.remove());
}
