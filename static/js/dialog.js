// The dialog in which moves are made.
import { whenLoaded, within } from "./page.js";

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");

function markPickedDie(field) {
  const typed = field.querySelector("input").value.replaceAll(" ", "").toLowerCase();
  for (const pick of field.querySelectorAll("[data-sets]")) pick.setAttribute("aria-pressed", pick.dataset.sets === typed);
}

whenLoaded((root) => {
  within(root, ".die-field").forEach(markPickedDie);
  if (!root.matches(".move") || !body.contains(root)) return;
  const opening = !dialog.open;
  if (opening) dialog.showModal();
  const reason = root.querySelector("[name=reason]:enabled");
  (root.querySelector("[aria-invalid=true]") ?? (opening && reason && !reason.value ? reason : null))?.focus();
});

dialog.addEventListener("close", () => body.replaceChildren());
document.addEventListener("played", () => dialog.close());

document.addEventListener("click", (event) => {
  const { target } = event;
  const opener = target.closest("[data-opens]");
  if (opener) {
    // The roll takes the post's speaker and recipients, and leaves its text alone.
    event.preventDefault();
    const address = [...new FormData(opener.form)].filter(([name]) => ["speaker", "audience", "to"].includes(name));
    htmx.ajax("GET", `${opener.dataset.opens}?${new URLSearchParams(address)}`, { source: body, target: body });
  } else if (target.closest("dialog [data-closes]")) {
    event.preventDefault();
    dialog.close();
  } else if (target.matches("[data-sets]")) {
    const input = target.closest(".die-field").querySelector("input");
    input.value = target.dataset.sets;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

document.addEventListener("input", ({ target }) => {
  const field = target.closest(".die-field");
  if (field) markPickedDie(field);
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-refills]")) return;
  const { form } = target;
  const values = { refill: target.name, ...(form.querySelector("details[open]") && { unfolded: "1" }) };
  htmx.ajax("POST", form.getAttribute("action"), { source: form, target: form, swap: "outerHTML", values });
});
