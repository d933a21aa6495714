// A section left half edited on a character's page opens again there, merged by the server with what is stored by then.
import * as store from "./draft-store.js";
import { newNotice } from "./drafts.js";
import { headers } from "./page.js";

const nameOf = (address) => `open:${address}`;
const addressOf = (form) => form.getAttribute("action");
// The draft that each section writes in this page, by its address.
const keys = new Map();

export function remember(form) {
  const address = addressOf(form);
  if (!keys.has(address)) keys.set(address, store.newKey(nameOf(address)));
  const fields = [...new FormData(form)].filter(([name]) => !["csrfmiddlewaretoken", "nonce"].includes(name));
  store.write({ key: keys.get(address), fields, at: Date.now() });
}

export function forget(form) {
  store.remove(keys.get(addressOf(form)));
  keys.delete(addressOf(form));
}

async function reopen(link) {
  const address = link.getAttribute("href");
  const draft = store.draftsOf(nameOf(address)).find(({ left }) => left);
  if (!draft) return;
  const body = new URLSearchParams([...draft.fields, ["resume", "1"]]);
  // If it fails the draft stays, for the next visit.
  const response = await fetch(address, { method: "POST", body, headers: headers() }).catch(() => null);
  const html = response?.ok && (await response.text());
  if (!html || !link.isConnected) return;
  const section = link.closest("section");
  keys.set(address, draft.key);
  store.write({ ...draft, left: false });
  htmx.swap(section, html, { swapStyle: "innerHTML", settleDelay: 0 });
  const form = section.querySelector("form");
  const notice = newNotice("restored", () => {
    form.dispatchEvent(new Event("discarded", { bubbles: true }));
    form.querySelector("[data-cancels]").click();
  });
  for (const part of notice.querySelectorAll("q, [data-recovers]")) part.remove();
  form.querySelector("h2").after(notice);
}

function markAll(flags) {
  for (const draft of [...keys.values()].map(store.read)) if (draft) store.write({ ...draft, ...flags });
}

document.querySelectorAll("[data-section] a[hx-get]").forEach(reopen);
addEventListener("pagehide", () => markAll({ left: true }));
addEventListener("pageshow", () => markAll({ left: false }));
