// The buttons above a story: bold, italics, quote, spoiler, image and preview.
import "./pasting.js";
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

// What makes a line a quote, an item or a heading must stay at its start.
const LINE = /^([ \t]*(?:(?:>|\*|\d+\.|#{1,6})[ \t]+)*)(.*?)([ \t]*)$/gm;
const NO_WORDS = /^[-*_>\s]*$/;
const LETTER = /[\p{L}\p{N}\p{M}]/u;

/** Inside a word a mark is shown as it is. */
function selectWholeWords(area) {
  const splitsWord = (at) => LETTER.test(area.value[at - 1] ?? "") && LETTER.test(area.value[at] ?? "");
  let { selectionStart: start, selectionEnd: end } = area;
  while (splitsWord(start)) start--;
  while (splitsWord(end)) end++;
  area.setSelectionRange(start, end);
}

function wrap(area, mark) {
  selectWholeWords(area);
  if (area.selectionStart === area.selectionEnd) {
    replaceSelection(area, () => mark + mark);
    area.selectionEnd = area.selectionStart -= mark.length;
    return;
  }
  // Each line gets its own pair, against its words: a double tap also selects the space after one.
  const markLine = (line, before, words, after) => (NO_WORDS.test(line) ? line : before + mark + words + mark + after);
  replaceSelection(area, (text) => text.replace(LINE, markLine));
}

function quote(area, prefix) {
  const startsLine = !area.selectionStart || area.value[area.selectionStart - 1] === "\n";
  replaceSelection(area, (text) => (startsLine ? "" : "\n") + text.replace(/^/gm, prefix));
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
  else if (dataset.prefix) quote(area, dataset.prefix);
  else if ("image" in dataset) addImage(area);
  else togglePreview(button, area, field.querySelector(".preview"));
});
