// Drafts live in the browser, so they outlast a reload, a lost connection and an expired sign-in.
import { whenLoaded, within } from "./page.js";

// The recipients are kept with the text: a whisper must not come back addressed to everyone.
const KEPT = ["speaker", "audience", "to", "story", "notes"];
const keyOf = (form) => `draft:${document.body.dataset.user}:${form.dataset.draft}`;

function save(form) {
  const fields = [...new FormData(form)].filter(([name]) => KEPT.includes(name));
  const written = [...form.querySelectorAll("textarea")].some((area) => area.value);
  if (written) localStorage.setItem(keyOf(form), JSON.stringify(fields));
  else localStorage.removeItem(keyOf(form));
}

function restore(form) {
  if ("bound" in form.dataset) return save(form);
  const saved = new URLSearchParams(JSON.parse(localStorage.getItem(keyOf(form)) ?? "[]"));
  if (!saved.size) return;
  for (const field of [...form.elements].filter(({ name }) => KEPT.includes(name))) {
    if (field.type === "checkbox" || field.type === "radio") field.checked = saved.getAll(field.name).includes(field.value);
    else field.value = saved.get(field.name) ?? "";
    if (field.name === "notes" && field.value) field.closest("details")?.setAttribute("open", "");
  }
}

whenLoaded((root) => within(root, "form[data-draft]").forEach(restore));

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-draft]");
  if (!form) return;
  if (target.name === "audience" && target.value !== "chosen") {
    for (const tick of form.querySelectorAll("[name=to]")) tick.checked = false;
  }
  save(form);
});

document.addEventListener("posted", ({ target }) => localStorage.removeItem(keyOf(target)));

document.addEventListener("submit", ({ target: form }) => {
  if ("forgetsDrafts" in form.dataset) localStorage.clear();
});

// An edit is a plain form, so its draft goes once the post is seen with those words.
for (const post of document.querySelectorAll("article:target")) {
  if (document.referrer.endsWith(`/p/${post.id.slice(2)}/edit/`)) {
    localStorage.removeItem(`draft:${document.body.dataset.user}:${post.id.slice(2)}`);
  }
}
