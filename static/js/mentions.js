// After an @ in the composer, the names that it could be are offered under the text.
import { replace } from "./pasting.js";

const UNFINISHED = /(?<![\p{L}\p{N}@])@([\p{L}\p{N}]*)$/u;
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
let area;

const typed = () => area.value.slice(0, area.selectionStart).match(UNFINISHED)?.[1];

document.addEventListener("input", ({ target }) => {
  if (!target.matches("#composer textarea")) return;
  area = target;
  const names = area.form.querySelector(".callable");
  const start = typed();
  for (const name of names.children) {
    name.hidden = start === undefined || !fold(name.textContent).split(/\s/).some((word) => word.startsWith(fold(start)));
  }
  names.hidden = !names.querySelector(":scope > :not([hidden])");
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".callable > button")) return;
  const start = typed() ?? "";
  const from = area.selectionStart - start.length;
  const name = `${target.textContent.trim()} `;
  area.focus();
  replace(area, from, from + start.length, name);
  area.setSelectionRange(from + name.length, from + name.length);
  target.parentElement.hidden = true;
});
