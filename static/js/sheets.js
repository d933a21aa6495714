// Saving or cancelling one section of a sheet draws the page again around the others that are open.
import { dropFinished } from "./draft-store.js";
import { forget, remember } from "./open-sections.js";
import { notifyOffline } from "./page.js";

const main = document.getElementById("main");
const isOnCharacterPage = (form) => form?.matches("form.section") && main.querySelector(".portrait");
const contents = (form) => String(new URLSearchParams(new FormData(form)));

/** `closes` is asked once the page has arrived, since typing goes on meanwhile. */
async function redraw(form, closes) {
  const response = await fetch(location.href).catch(notifyOffline);
  if (!response) return;
  if (!response.ok || response.redirected) return location.reload();
  const fresh = document.createElement("div");
  fresh.innerHTML = await response.text();
  const focused = document.activeElement;
  const top = form.getBoundingClientRect().top;
  for (const open of main.querySelectorAll("form.section")) {
    if (open === form && closes()) continue;
    const place = fresh.querySelector(`[data-section="${open.dataset.section}"]`)?.closest("section");
    if (place) place.replaceWith(open.closest("section"));
    else fresh.querySelector("main").append(open.closest("section"));
  }
  main.replaceChildren(...fresh.querySelector("main").children);
  htmx.process(main);
  const section = main.querySelector(`[data-section="${form.dataset.section}"]`);
  if (focused.isConnected && focused !== document.body) return focused.focus();
  if (top < 0) section?.scrollIntoView();
  section?.querySelector("a")?.focus();
}

document.addEventListener("input", ({ target }) => isOnCharacterPage(target.form) && remember(target.form));

const sentContents = new WeakMap();

document.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (isOnCharacterPage(target)) sentContents.set(target, contents(target));
});

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const form = event.target;
  if (!isOnCharacterPage(form) || event.detail.xhr.getResponseHeader("HX-Redirect") !== location.pathname) return;
  event.preventDefault();
  dropFinished();
  if (contents(form) === sentContents.get(form)) forget(form);
  redraw(form, () => contents(form) === sentContents.get(form));
});

document.addEventListener("click", (event) => {
  const form = event.target.closest("[data-cancels]")?.closest("form");
  if (!isOnCharacterPage(form)) return;
  event.preventDefault();
  forget(form);
  redraw(form, () => true);
});

// A long section's error may be far from its button.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.matches("form.section")) target.querySelector(".error")?.scrollIntoView({ block: "center" });
});
