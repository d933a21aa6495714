// Every form works without this. It makes them quick, and keeps what is typed.
import "./requests.js";
import "./dialog.js";
import "./live.js";
// In this order, since a draft brings its own recipients.
import "./recipients.js";
import "./drafts.js";
import "./unsent.js";
import "./story.js";
import "./bar.js";
import "./bases.js";
import "./sheets.js";
import "./writing.js";
// After the drafts and the bases, which must see a form before it is sent.
import "./picture-forms.js";
import "./mentions.js";
import "./lightbox.js";
import "./installing.js";
import "./push.js";
import "./progress.js";
import { whenLoaded, within } from "./page.js";

whenLoaded((root) => {
  for (const element of within(root, "[data-needs-script]")) element.hidden = false;
  for (const input of within(root, "[data-time-zone]")) input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copy);
  source.select();
  // The clipboard API needs HTTPS.
  await (navigator.clipboard?.writeText(source.value) ?? document.execCommand("copy"));
  button.textContent = button.dataset.done;
});
