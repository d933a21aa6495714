// The bar at the foot of a phone. Its next action gives way once the real thing is in view.
const bar = document.getElementById("bar");

if (bar) {
  const watch = ([desk]) => bar.classList.toggle("at-desk", desk.isIntersecting);
  new IntersectionObserver(watch, { rootMargin: "0px 0px -260px 0px" }).observe(document.querySelector(".desk"));

  bar.addEventListener("click", (event) => {
    const text = document.querySelector("#composer [name=story]");
    if (!text || !event.target.closest("[data-writes]")) return;
    event.preventDefault();
    text.focus({ preventScroll: true });
    document.getElementById("composer").scrollIntoView({ block: "start" });
  });

  // What was just done is in the story, which a drawer would cover.
  document.addEventListener("played", () => {
    for (const drawer of document.querySelectorAll(".drawer")) drawer.togglePopover?.(false);
  });
}
