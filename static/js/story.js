// What has been written in the composer is posted with the roll that is made from it.
import { whenLoaded, within } from "./page.js";

const EXCERPT_LENGTH = 80;
const MARKS = /[*_~|]|^[#>]+ /gm;
const composer = () => document.getElementById("composer");
const words = () => (composer()?.elements.story.value.trim() || composer()?.elements.notes.value.trim()) ?? "";

/** A button that would post the text says so. */
function relabel(root) {
  for (const button of within(root, "[data-story-label]")) {
    button.dataset.plainLabel ??= button.textContent;
    const form = button.closest("form.move");
    const isTicked = !form || form.elements.with_story.checked;
    button.textContent = words() && isTicked ? button.dataset.storyLabel : button.dataset.plainLabel;
  }
}

whenLoaded((root) => {
  if (!composer()) return;
  for (const offer of within(root, ".with-story")) {
    offer.hidden = !words();
    offer.querySelector("q").textContent = words().replace(MARKS, "").slice(0, EXCERPT_LENGTH);
  }
  relabel(document.body);
});

// A draft is restored or discarded by a click, with no input event.
for (const event of ["input", "click"]) document.addEventListener(event, () => composer() && relabel(document.body));

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const form = detail.elt;
  if (!words() || !form.matches("form") || !form.querySelector("[data-story-label]")) return;
  if (form.matches(".move") && !form.elements.with_story.checked) return;
  detail.formData.set("with_story", "on");
  for (const [name, value] of new FormData(composer())) {
    if (name !== "csrfmiddlewaretoken") detail.formData.append(`post-${name}`, value);
  }
  composer().dispatchEvent(new Event("story-sending", { bubbles: true }));
});

document.addEventListener("story-posted", () => {
  if (!composer()) return;
  composer().dispatchEvent(new Event("story-sent", { bubbles: true }));
  composer().querySelector("[data-preview][aria-pressed=true]")?.click();
  for (const error of composer().querySelectorAll(".error")) error.remove();
  relabel(document.body);
});
