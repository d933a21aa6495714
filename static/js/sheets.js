// Saving or cancelling one section of a sheet draws the page again around the others that are open.
import { dropFinished } from "./draft-store.js";
import { forget, remember } from "./open-sections.js";
import { notifyOffline } from "./page.js";
import { openTab, showTab } from "./sheet-tabs.js";

const main = document.getElementById("main");
const isOnCharacterPage = (form) => form?.matches("form.section") && main.matches(".character");
const contents = (form) => String(new URLSearchParams(new FormData(form)));

/** `closes` is asked once the page has arrived, since typing goes on meanwhile. */
async function redraw(form, closes) {
  const response = await fetch(location.href, { cache: "no-store" }).catch(notifyOffline);
  if (!response) return;
  if (!response.ok || response.redirected) return location.reload();
  const fresh = document.createElement("div");
  fresh.innerHTML = await response.text();
  const focused = document.activeElement;
  const tab = openTab();
  const top = form.getBoundingClientRect().top;
  for (const open of main.querySelectorAll("form.section")) {
    if (open === form && closes()) continue;
    const place = fresh.querySelector(`[data-section="${open.dataset.section}"]`)?.closest("section");
    if (place) place.replaceWith(open.closest("section"));
    else fresh.querySelector("[data-panel=sheet]").append(open.closest("section"));
  }
  main.replaceChildren(...fresh.querySelector("main").children);
  document.querySelector(".portrait").replaceWith(fresh.querySelector(".portrait"));
  if (tab !== openTab()) showTab(tab);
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

// The link that opened a section has gone, and would have taken the keyboard's place with it.
document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target.matches(".part") && detail.requestConfig) target.querySelector("form.section h2")?.focus();
});

// A long section's error may be far from its button, or on a tab that was left meanwhile.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  const fault = target.matches("form.section") && target.querySelector("[autofocus]");
  if (!fault) return;
  if (fault.closest(".behind")) showTab("sheet");
  fault.focus({ preventScroll: true });
  fault.scrollIntoView({ block: "center" });
});

// A picker's text box begins with the button that was tapped last, so that `d12` only needs its `+2`.
document.addEventListener("input", ({ target }) => {
  const box = target.matches(".pick:not(.other) input") && target.closest(".picker").querySelector(".typed input");
  if (box) box.value = target.value;
});
