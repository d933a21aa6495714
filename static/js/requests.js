// Nonces, and what a failed request shows.
import { csrfToken, dismiss, headers, newNonce, notify, notifyOffline, refusal, whenLoaded, within } from "./page.js";

// The browser makes the nonce, so that the server cannot know the dice before the form is sent.
function renewNonces(root) {
  for (const input of within(root, "input[name=nonce]:not([data-kept])")) input.value = newNonce();
}

whenLoaded(renewNonces);

// Going back may fetch the page anew and put the old values in it. It is still the form that was sent.
const creating = document.querySelector("form[data-creates] [name=nonce]");
if (creating) {
  const [navigation] = performance.getEntriesByType("navigation");
  if (navigation.type === "back_forward" && history.state?.nonce) creating.value = history.state.nonce;
  creating.form.addEventListener("submit", () => history.replaceState({ nonce: creating.value }, ""));
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  Object.assign(detail.headers, headers());
  if (detail.verb === "post" && csrfToken()) detail.parameters.csrfmiddlewaretoken = csrfToken();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  // With no answer the nonce stays, so that sending again cannot roll twice.
  const answered = detail.xhr.status && detail.xhr.status < 500;
  if (answered && detail.elt.matches("form")) renewNonces(detail.elt);
});

document.addEventListener("htmx:beforeRequest", ({ detail }) => detail.elt.matches("form") && dismiss());

// The account's forms have no nonce, and a double tap would send them twice.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || form.hasAttribute("hx-post")) return;
  if (event.timeStamp - (form.dataset.sentAt ?? -Infinity) < 3000) event.preventDefault();
  else form.dataset.sentAt = event.timeStamp;
});

// Signing in again, in any tab, renews the token.
document.addEventListener("submit", ({ target }) => {
  const token = target.elements.csrfmiddlewaretoken;
  if (token && csrfToken()) token.value = csrfToken();
}, { capture: true });

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  notify(refusal(xhr.status, xhr.getResponseHeader("Content-Type"), xhr.responseText));
});
document.addEventListener("htmx:sendError", notifyOffline);
document.addEventListener("htmx:timeout", notifyOffline);
