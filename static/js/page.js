// What the other scripts share.

export const within = (root, selector) => [...(root.matches?.(selector) ? [root] : []), ...root.querySelectorAll(selector)];

/** Run for the page as it is now, and for everything that is put into it later. */
export function whenLoaded(prepare) {
  prepare(document.body);
  document.body.addEventListener("htmx:load", ({ target }) => target !== document.body && prepare(target));
}

let fading;

export function notify(text) {
  // An open dialog covers the rest of the page.
  const toast = document.querySelector("dialog[open] .toast") ?? document.getElementById("toast");
  toast.textContent = text;
  toast.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(dismiss, 8000);
}

export function dismiss() {
  for (const toast of document.querySelectorAll(".toast")) toast.hidden = true;
}

export const notifyOffline = () => notify(document.body.dataset.offline);

/** The site's own refusals are plain text. Anything else came from a proxy. */
export function refusal(status, type, text) {
  if (status === 413) return document.body.dataset.tooLarge;
  return type?.startsWith("text/plain") ? text : document.body.dataset.offline;
}

/** Headers for any request made from script. The CSRF cookie outlives a page that was opened before signing in again. */
export function headers() {
  const scene = document.getElementById("poller")?.dataset.live;
  return { "HX-Request": "true", "X-CSRFToken": csrfToken(), ...(scene && { "Live-Scene": scene }) };
}

export const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]+)`)?.[1] ?? "";

export const csrfToken = () => cookie("csrftoken");

export function newNonce() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Put `[name, value]` pairs, as a form sends them, back into these fields. */
export function fillIn(fields, pairs) {
  const values = new URLSearchParams(pairs);
  for (const field of fields) {
    if (["checkbox", "radio"].includes(field.type)) field.checked = values.getAll(field.name).includes(field.value);
    else if (values.has(field.name)) field.value = values.get(field.name);
  }
}
