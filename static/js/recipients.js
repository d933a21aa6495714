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
