// How far a download or a check has got. The browser itself makes the request, so it works without this.
const box = document.getElementById("progress");
const PAUSE = 1000;
// The request may take this many pauses to reach the server, or to report again after an earlier tap's has ended.
const PATIENCE = 3;

let timer;

async function follow(path, patience) {
  const response = await fetch(`${box.dataset.url}?${new URLSearchParams({ of: path })}`, { cache: "no-store" }).catch(() => null);
  const underWay = response?.status === 200 && !response.redirected;
  const appears = underWay && box.hidden;
  box.hidden = !underWay;
  if (underWay) {
    const { percent, text } = await response.json();
    box.querySelector("progress").value = percent;
    box.querySelector("[role=status]").textContent = text;
  }
  // Its link may be the last thing on the screen.
  if (appears && nearTheEdge()) box.scrollIntoView({ block: "nearest" });
  if (underWay || patience) start(path, underWay ? PATIENCE : patience - 1);
}

/** A reader who has scrolled away is left in peace. */
function nearTheEdge() {
  const { top, height } = box.getBoundingClientRect();
  return top > 0 && top < innerHeight + 2 * height;
}

function start(path, patience = PATIENCE) {
  clearTimeout(timer);
  timer = setTimeout(follow, PAUSE, path, patience);
}

for (const link of document.querySelectorAll("a[data-long]")) link.addEventListener("click", () => show(link, link.href));
for (const form of document.querySelectorAll("form[data-long]")) form.addEventListener("submit", () => show(form, form.action));

function show(control, address) {
  (control.closest(".row, p") ?? control).after(box);
  start(new URL(address).pathname);
}
