// The composer's recipients stay as they were when it is drawn again: the rest of a secret must not go to everyone.
import { fillIn } from "./page.js";

const NAMES = ["audience", "to"];
const composer = () => document.getElementById("composer");
const key = () => `recipients:${document.body.dataset.user}:${composer().dataset.draft}`;

function remember() {
  const pairs = [...new FormData(composer())].filter(([name]) => NAMES.includes(name));
  sessionStorage.setItem(key(), JSON.stringify(pairs));
}

function recall() {
  const pairs = JSON.parse(sessionStorage.getItem(key()));
  if (pairs) fillIn([...composer().elements].filter(({ name }) => NAMES.includes(name)), pairs);
}

/** Offer the cast as it is now, and keep what had been chosen from it. */
export function followCast(fresh) {
  const old = composer()?.querySelector(".address");
  const address = fresh.querySelector(".address");
  if (!old || !address || old.dataset.cast === address.dataset.cast) return;
  const chosen = [...new FormData(composer())];
  const [voice] = old.querySelector("[name=speaker]").selectedOptions;
  const voices = address.querySelector("[name=speaker]");
  // Words must not pass to another speaker unnoticed. If theirs has left, posting says so.
  if (voice && ![...voices.options].some(({ value }) => value === voice.value)) voices.append(voice);
  old.replaceWith(address);
  fillIn(address.querySelectorAll("select, input"), chosen);
}

if (composer()) {
  if (!("bound" in composer().dataset)) recall();
  addEventListener("pagehide", remember);
  document.addEventListener("htmx:beforeSwap", ({ target }) => target === composer() && remember());
  document.addEventListener("htmx:afterSwap", ({ target }) => target === composer() && recall());
  document.addEventListener("input", ({ target }) => {
    if (target.form !== composer() || target.name !== "audience" || target.value === "chosen") return;
    for (const tick of target.form.querySelectorAll("[name=to]")) tick.checked = false;
  });
}
