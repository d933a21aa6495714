// The dialog in which moves are made.
import { headers, notify, notifyOffline, refusal, whenLoaded, within } from "./page.js";

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");

function markPickedDie(field) {
  const typed = field.querySelector("input").value.replaceAll(" ", "").toLowerCase();
  for (const pick of field.querySelectorAll("[data-sets]")) pick.setAttribute("aria-pressed", pick.dataset.sets === typed);
}

function focusOn(element) {
  element.focus({ preventScroll: true });
  // A field's error is beside it, and must be in view too.
  (element.closest(".field")?.querySelector(".error") ?? element).scrollIntoView({ block: "center" });
}

whenLoaded((root) => {
  within(root, ".die-field").forEach(markPickedDie);
  if (!root.matches(".move")) return;
  const opening = body.contains(root) && !dialog.open;
  if (opening) dialog.showModal();
  const error = root.querySelector("[autofocus]");
  const reason = root.querySelector("[name=reason][required]:enabled");
  if (error) focusOn(error);
  else if (opening && reason && !reason.value) reason.focus();
});

// A refused move is told in its own form, where it stays, instead of in the toast that other requests get.
document.body.addEventListener("htmx:responseError", (event) => {
  const { elt, xhr } = event.detail;
  if (!elt.matches(".move")) return;
  event.stopPropagation();
  const alert = elt.querySelector(".notice.error");
  alert.textContent = refusal(xhr.status, xhr.getResponseHeader("Content-Type"), xhr.responseText);
  alert.hidden = false;
  focusOn(alert);
});

// A character's own buttons follow the composer's recipients too, or a roll meant for the GM would be public.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const composer = document.getElementById("composer");
  const url = new URL(detail.path, location);
  const speaks = url.searchParams.has("speaker") && !url.searchParams.has("audience") && !detail.elt.closest("form.move");
  if (!composer || !speaks) return;
  for (const [name, value] of new FormData(composer)) if (["audience", "to"].includes(name)) url.searchParams.append(name, value);
  detail.path = url.pathname + url.search;
});

dialog.addEventListener("close", () => body.replaceChildren());
document.addEventListener("played", () => dialog.close());

document.addEventListener("click", (event) => {
  const { target } = event;
  const opener = target.closest("[data-opens]");
  if (opener) {
    // The roll takes the post's speaker and recipients.
    event.preventDefault();
    const address = [...new FormData(opener.form)].filter(([name]) => ["speaker", "audience", "to"].includes(name));
    htmx.ajax("GET", `${opener.dataset.opens}?${new URLSearchParams(address)}`, { source: body, target: body });
  } else if (target.closest("dialog [data-closes]")) {
    event.preventDefault();
    dialog.close();
  } else if (target.closest("[data-sets]")) {
    const input = target.closest(".die-field").querySelector("input");
    input.value = target.closest("[data-sets]").dataset.sets;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

document.addEventListener("input", ({ target }) => {
  const field = target.closest(".die-field");
  if (field) markPickedDie(field);
});

// Picking a weapon or a target redraws the form. Whatever is typed or tapped in the meantime must still count.
let refill = null;

const valueOf = (field) => (["checkbox", "radio"].includes(field.type) ? field.checked : field.value);

/** By the same button: one leaves the roll for its turn, and the other makes it now. */
function submitAgain(form, name) {
  // htmx sends the button that was last clicked, whichever one `requestSubmit` is given.
  [...form.querySelectorAll("footer button")].find((button) => button.name === name && button.type === "submit")?.click();
}

async function redraw(form, changed) {
  const mine = (refill = { send: refill?.send, changed: refill && refill.changed !== changed ? "*" : changed });
  const sent = new Map([...form.elements].map((field) => [field, valueOf(field)]));
  const fields = new URLSearchParams([...new FormData(form), ["refill", mine.changed]]);
  if (form.querySelector("details[open]")) fields.set("unfolded", "1");
  const request = fetch(form.getAttribute("action"), { method: "POST", body: fields, headers: headers() });
  const response = await request.catch(notifyOffline);
  const html = await response?.text();
  if (refill !== mine) return;
  refill = null;
  if (!response || !form.isConnected) return;
  if (!response.ok || !html) return notify(refusal(response.status, response.headers.get("Content-Type"), html));
  const typed = [...form.elements].filter((field) => field.id && valueOf(field) !== sent.get(field));
  const place = form.parentElement;
  htmx.swap(form, html, { swapStyle: "outerHTML", settleDelay: 0 });
  for (const old of typed) {
    const field = document.getElementById(old.id);
    if (field && !field.disabled) Object.assign(field, { value: old.value, checked: old.checked });
  }
  if (typed.length) place.querySelector(".move").dispatchEvent(new Event("input"));
  if (mine.send) submitAgain(place.querySelector(".move"), mine.send.name);
}

document.addEventListener("change", ({ target }) => target.matches("[data-refills]") && redraw(target.form, target.name));

function holdUntilRedrawn(event) {
  if (!refill || !event.target.matches(".move")) return;
  event.preventDefault();
  event.stopPropagation();
  refill.send = { name: event.submitter?.name ?? "" };
}

document.addEventListener("submit", holdUntilRedrawn, { capture: true });
