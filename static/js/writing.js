// The buttons above a story: bold, italics, quote, spoiler, table, image and preview.
import { headers, notify, notifyOffline, refusal, whenLoaded, within } from "./page.js";
import { replace } from "./pasting.js";
import { readyToSend } from "./pictures.js";

// As in `ImageForm`.
const LONGEST_SIDE = 1600;

const campaign = location.pathname.match(/^\/c\/[^/]+\//)?.[0] ?? document.querySelector(".campaign")?.getAttribute("href");

// A campaign that is only being created has nowhere to keep an image yet.
whenLoaded((root) => within(root, "[data-image]").forEach((button) => (button.hidden = !campaign)));

function replaceSelection(area, change) {
  const { selectionStart: start, selectionEnd: end } = area;
  const text = change(area.value.slice(start, end));
  area.focus();
  replace(area, start, end, text);
  area.setSelectionRange(start + text.length, start + text.length);
}

async function send(url, name, value) {
  const body = new FormData();
  body.set(name, value);
  const response = await fetch(url, { method: "POST", body, headers: headers() }).catch(notifyOffline);
  if (!response) return null;
  const text = await response.text();
  if (response.ok && !response.headers.has("HX-Redirect")) return text;
  notify(refusal(response.status, response.headers.get("Content-Type"), text));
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

/** On lines of its own, after whatever is selected, and with its first heading ready to be typed over. */
function addTable(area, heading) {
  area.selectionStart = area.selectionEnd;
  const lead = /(^|\n\n)$/.test(area.value.slice(0, area.selectionStart)) ? "" : "\n\n";
  const firstCell = area.selectionStart + `${lead}| `.length;
  replaceSelection(area, () => `${lead}| ${heading} | ${heading} |\n| --- | --- |\n| … | … |\n| … | … |\n\n`);
  area.setSelectionRange(firstCell, firstCell + heading.length);
}

async function upload(file, button, area) {
  button.setAttribute("aria-busy", true);
  const picture = await readyToSend(file, LONGEST_SIDE);
  const code = picture && (await send(`${campaign}images/`, "image", picture));
  button.removeAttribute("aria-busy");
  if (code) replaceSelection(area, (text) => `${text}\n${code}\n`);
}

function addImage(button, area) {
  document.getElementById("picker")?.remove();
  const picker = Object.assign(document.createElement("input"), { id: "picker", type: "file", accept: "image/*", hidden: true });
  // iOS may drop an input that is not in the document while its user is choosing.
  document.body.append(picker);
  picker.addEventListener("change", () => picker.files.length && upload(picker.files[0], button, area));
  picker.click();
}

async function togglePreview(button, area, preview) {
  const html = preview.hidden ? await send("/preview/", "text", area.value) : "";
  if (html === null) return;
  preview.innerHTML = html;
  preview.hidden = !preview.hidden;
  area.hidden = !preview.hidden;
  button.setAttribute("aria-pressed", area.hidden);
  // They would write where nobody is looking.
  for (const other of button.parentElement.children) other.disabled = area.hidden && other !== button;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".prose button");
  if (!button) return;
  const field = button.closest(".prose");
  const area = field.querySelector("textarea");
  const { dataset } = button;
  if (dataset.wrap) wrap(area, dataset.wrap);
  else if (dataset.prefix) quote(area, dataset.prefix);
  else if (dataset.table) addTable(area, dataset.table);
  else if ("image" in dataset) addImage(button, area);
  else togglePreview(button, area, field.querySelector(".preview"));
});
