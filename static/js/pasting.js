// The browser pastes the plain text at once, so nothing is lost. If it had a format, its marks replace it a moment later.
import { headers } from "./page.js";

const BBCODE = /\[\/(b|i|s|quote|spoiler|url|u|color|size|font|center|left|right|justify)\]/i;
const BLOCK = /^(> |\* |1\. |#+ |\| |---|```)/;

async function withMarks(url, text, html) {
  const body = new FormData();
  body.set("text", text);
  body.set("html", html);
  try {
    const response = await fetch(url, { method: "POST", body, headers: headers() });
    const isText = response.status === 200 && response.headers.get("Content-Type")?.startsWith("text/plain");
    return isText ? await response.text() : null;
  } catch {
    return null;
  }
}

/** With the space that the plain text had around it, and with a quote or a table on lines of its own. */
function fitted(marked, text, before, after) {
  let lead = text.slice(0, text.length - text.trimStart().length);
  let tail = text.slice(text.trimEnd().length);
  const lines = marked.split("\n");
  if (BLOCK.test(lines[0]) && !/(^|\n)$/.test(before + lead)) lead = "\n";
  if (BLOCK.test(lines.at(-1)) && /^[^\n]/.test(tail + after)) tail = "\n";
  return lead + marked + tail;
}

export function replace(area, start, end, text) {
  const moved = (at) => (at >= end ? at + text.length - (end - start) : Math.min(at, start));
  const selection = [moved(area.selectionStart), moved(area.selectionEnd)];
  if (document.activeElement === area) {
    // Only this way does Undo bring the plain text back.
    area.setSelectionRange(start, end);
    document.execCommand("insertText", false, text);
  } else {
    area.setRangeText(text, start, end);
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }
  area.setSelectionRange(...selection);
}

document.addEventListener("paste", async ({ target: area, clipboardData }) => {
  if (!area.matches?.(".prose textarea")) return;
  const text = clipboardData.getData("text/plain").replace(/\r\n?/g, "\n");
  const html = clipboardData.getData("text/html");
  if (!text.trim() || !(html || BBCODE.test(text))) return;
  const start = area.selectionStart;
  const end = start + text.length;
  const marked = await withMarks(area.closest(".prose").dataset.paste, text, html);
  // What was edited or sent meanwhile is left alone.
  if (!marked || !area.isConnected || area.value.slice(start, end) !== text) return;
  replace(area, start, end, fitted(marked, text, area.value.slice(0, start), area.value.slice(end)));
});
