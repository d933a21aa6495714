// The buttons above a story: bold, italics, quote, image and preview.
import { headers, notify, notifyOffline, refusal, whenLoaded, within } from "./page.js";

const campaign = location.pathname.match(/^\/c\/[^/]+\//)?.[0] ?? document.querySelector(".campaign")?.getAttribute("href");

// A campaign that is only being created has nowhere to keep an image yet.
whenLoaded((root) => within(root, "[data-image]").forEach((button) => (button.hidden = !campaign)));

function replaceSelection(area, change) {
  area.setRangeText(change(area.value.slice(area.selectionStart, area.selectionEnd)), area.selectionStart, area.selectionEnd, "end");
  area.focus();
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

async function send(url, name, value) {
  const body = new FormData();
  body.set(name, value);
  const response = await fetch(url, { method: "POST", body, headers: headers() }).catch(notifyOffline);
  if (!response) return null;
  const text = await response.text();
  if (response.ok && !response.headers.has("HX-Redirect")) return text;
  notify(refusal(response.headers.get("Content-Type"), text));
  return null;
}

function wrap(area, mark) {
  const empty = area.selectionStart === area.selectionEnd;
  // Markdown wants the marks against the words, and a double tap selects the space after one.
  replaceSelection(area, (text) => text.replace(/^(\s*)(.*?)(\s*)$/s, (_, before, words, after) => before + mark + words + mark + after));
  if (empty) area.selectionEnd = area.selectionStart -= mark.length;
}

function addImage(area) {
  const picker = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
  picker.addEventListener("change", async () => {
    const code = await send(`${campaign}images/`, "image", picker.files[0]);
    if (code) replaceSelection(area, (text) => `${text}\n${code}\n`);
  });
  picker.click();
}

async function togglePreview(button, area, preview) {
  const html = preview.hidden ? await send("/preview/", "text", area.value) : "";
  if (html === null) return;
  preview.innerHTML = html;
  preview.hidden = !preview.hidden;
  area.hidden = !preview.hidden;
  button.setAttribute("aria-pressed", area.hidden);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".prose button");
  if (!button) return;
  const field = button.closest(".prose");
  const area = field.querySelector("textarea");
  const { dataset } = button;
  if (dataset.wrap) wrap(area, dataset.wrap);
  else if (dataset.prefix) replaceSelection(area, (text) => (area.selectionStart ? "\n" : "") + text.replace(/^/gm, dataset.prefix));
  else if ("image" in dataset) addImage(area);
  else togglePreview(button, area, field.querySelector(".preview"));
});
