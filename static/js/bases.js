// An edit form's base says what its fields held before its user touched them. This keeps it true as the form ages.
const BASES = "input[type=hidden]:is([name=base], [name$='-base'])";
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** What a form's data says of one field. A picker's last button stands for its text box. */
function valuesOf(data, name) {
  const isTyped = data.get(name) === "other" && data.has(`${name}-other`);
  return data.getAll(isTyped ? `${name}-other` : name);
}

/** `choose(field, sentAs, base)` gives a field's new base. */
function rebase(input, choose) {
  const prefix = input.name.slice(0, -"base".length);
  const fields = Object.entries(JSON.parse(input.value));
  input.value = JSON.stringify(Object.fromEntries(fields.map(([field, base]) => [field, choose(field, prefix + field, base)])));
}

// A form that is sent again may have been saved the first time, and then putting a value back is a change.
const lastSent = new WeakMap();

document.addEventListener("submit", ({ target: form }) => {
  const earlier = lastSent.get(form);
  const now = new FormData(form);
  lastSent.set(form, now);
  if (!earlier) return;
  for (const input of form.querySelectorAll(BASES)) {
    rebase(input, (field, sentAs, base) => (same(valuesOf(now, sentAs), base) ? valuesOf(earlier, sentAs) : base));
  }
}, { capture: true });

// Going back may fetch the page anew and put the old values in it, which do not follow from the new base.
const drawn = [...document.querySelectorAll(BASES)];
const keyOf = (input) => `${input.form.getAttribute("action")} ${input.name}`;

function recallBases() {
  const [navigation] = performance.getEntriesByType("navigation");
  const remembered = (navigation.type === "back_forward" && history.state?.bases) || {};
  for (const input of drawn) {
    const old = JSON.parse(remembered[keyOf(input)] ?? "{}");
    const now = new FormData(input.form);
    rebase(input, (field, sentAs, base) => (same(valuesOf(now, sentAs), base) ? base : (old[field] ?? base)));
  }
  history.replaceState({ bases: Object.fromEntries(drawn.map((input) => [keyOf(input), input.value])) }, "");
}

// The browser has put the values back by the task after `pageshow`.
if (drawn.length) addEventListener("pageshow", () => setTimeout(recallBases), { once: true });
