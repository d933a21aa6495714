// New posts and state arrive by polling. What is being typed, in the composer or a dialog, is never touched.
import { merge } from "./merge.js";
import { headers, notify, whenLoaded } from "./page.js";
import { followCast } from "./recipients.js";

const SECONDS_BETWEEN_POLLS = 8;
let polling = Promise.resolve();
let signedOut = false;

/** What the reader has their eye on: the text box while they type, or else the first post in view. */
function landmark() {
  const typing = document.activeElement.closest("#composer");
  return typing ?? [...document.querySelectorAll("#posts > *")].find((each) => each.getBoundingClientRect().top >= 0);
}

async function fetchNews() {
  const poller = document.getElementById("poller");
  // On a page that was gone back to, the browser would answer with what it had kept.
  const response = await fetch(poller.dataset.url, { headers: headers(), cache: "no-store" });
  if (response.status === 401 && !signedOut) notify(await response.text());
  signedOut = response.status === 401;
  if (response.status !== 200) return;
  const fresh = document.createElement("div");
  fresh.innerHTML = await response.text();
  const freshComposer = fresh.querySelector("#fresh-composer");
  // A reader who could not write now can. With no composer, there is no text to lose.
  if (freshComposer && !document.querySelector("#composer, dialog[open]")) return location.reload();
  const seen = landmark();
  const top = seen?.getBoundingClientRect().top;
  for (const part of fresh.querySelectorAll("[data-merge]")) {
    const current = document.getElementById(part.id);
    if (current) merge(current, part);
  }
  if (freshComposer) followCast(freshComposer);
  poller.replaceWith(fresh.querySelector("#poller"));
  // Lines are folded in above, and the page must not move under the reader.
  const now = seen && document.getElementById(seen.id);
  if (now) scrollBy(0, now.getBoundingClientRect().top - top);
}

/** One at a time. A failed poll is simply tried again at the next. */
const poll = () => (polling = polling.then(fetchNews).catch(() => {}));

async function showMyMove({ detail }) {
  await poll();
  if (detail?.prepared) {
    document.querySelector("#ahead-box .prepared")?.scrollIntoView({ behavior: "smooth", block: "center" });
    return;
  }
  const move = document.getElementById(`p-${detail?.post}`);
  // A line has no room for a whole pool, and whoever rolled it wants to see it.
  const line = move?.querySelector(".roll > details, :scope > details");
  if (line?.querySelector(".card .die") && !line.querySelector("summary .die")) line.open = true;
  (move ?? document.querySelector("#posts > :last-child"))?.scrollIntoView({ behavior: "smooth", block: "center" });
}

if (document.getElementById("poller")) {
  const pollIfSeen = () => document.hidden || poll();
  setInterval(pollIfSeen, SECONDS_BETWEEN_POLLS * 1000);
  document.addEventListener("visibilitychange", pollIfSeen);
  // Going back shows the page as the browser kept it, without what was posted from it.
  const [arrival] = performance.getEntriesByType("navigation");
  addEventListener("pageshow", ({ persisted }) => (persisted || arrival?.type === "back_forward") && poll());
  document.addEventListener("played", showMyMove);
  document.addEventListener("posted", showMyMove);
  // A button is refused when the page is behind, and it should not stay there to be tapped again.
  document.addEventListener("htmx:responseError", ({ detail }) => detail.xhr.status === 409 && poll());
  // A resent form answers with a post that is already here.
  whenLoaded((root) => root.matches("#posts > *") && document.querySelectorAll(`#${root.id}`).length > 1 && root.remove());
}
