// Sends a form that has a picture without leaving its page, so that a proxy's refusal loses nothing.
import { dismiss, headers, notify, notifyOffline, refusal } from "./page.js";
import { readyToSend } from "./pictures.js";

async function send(form, input) {
  const body = new FormData(form);
  const picture = await readyToSend(input.files[0], Number(input.dataset.longestSide));
  if (!picture) return;
  body.set(input.name, picture);
  const response = await fetch(form.action, { method: "POST", body, headers: headers() });
  if (response.headers.has("HX-Redirect")) return location.assign(response.headers.get("HX-Redirect"));
  const text = await response.text();
  // A page of the site's own, such as the form with its errors.
  if (text.includes('<main id="main"')) return htmx.swap("#main", text, { swapStyle: "outerHTML" }, { select: "#main" });
  notify(refusal(response.status, response.headers.get("Content-Type"), text));
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const input = form.querySelector("input[data-picture]");
  if (event.defaultPrevented || !input?.files.length) return;
  event.preventDefault();
  dismiss();
  const button = form.querySelector("button.go");
  button.disabled = true;
  await send(form, input).catch(notifyOffline);
  button.disabled = false;
  // Sending again now is no double tap.
  delete form.dataset.sentAt;
});
