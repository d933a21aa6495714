// Replaces only the parts of a page that have changed, so that what is being read or has been unfolded stays put.

// The server versions each part. One that has no version is always replaced.
const isCurrent = (old, fresh) => fresh.dataset.version && old?.dataset.version === fresh.dataset.version;

/** A fold is known by its place within the nearest element that has an id. */
function nameOf(fold) {
  const owner = fold.closest("[id]");
  return `${owner.id} ${[...owner.querySelectorAll("details")].indexOf(fold)}`;
}

function keepAsItWas(old, fresh) {
  const open = [...old.querySelectorAll("details[open]")].map(nameOf);
  for (const fold of fresh.querySelectorAll("details")) fold.open ||= open.includes(nameOf(fold));
  // The server marks something as new only once.
  for (const marked of old.querySelectorAll("[data-new]")) {
    fresh.querySelector(`#${marked.id}`)?.setAttribute("data-new", marked.dataset.new);
  }
  if (old.dataset.new) fresh.dataset.new = old.dataset.new;
}

export function merge(current, fresh) {
  const drawn = new Map([...current.children].map((child) => [child.id, child]));
  const wanted = [...fresh.children].map((child) => {
    const old = drawn.get(child.id);
    if (isCurrent(old, child)) return old;
    delete child.dataset.new;
    if (old) keepAsItWas(old, child);
    return child;
  });
  const stays = (child) => "stays" in child.dataset && !fresh.querySelector(`#${child.id}`);
  for (const child of [...current.children]) if (!wanted.includes(child) && !stays(child)) child.remove();
  let next = current.firstElementChild;
  for (const child of wanted) {
    while (next && !wanted.includes(next)) next = next.nextElementSibling;
    if (child === next) {
      next = next.nextElementSibling;
      continue;
    }
    current.insertBefore(child, next);
    htmx.process(child);
    htmx.trigger(child, "htmx:load");
  }
}
