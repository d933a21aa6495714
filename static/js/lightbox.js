// An image is a link to its full size. This shows it over the page, which keeps its place and what is being typed.
const lightbox = document.getElementById("lightbox");
const stage = lightbox.querySelector(".stage");
const zoom = lightbox.querySelector("[data-zooms]");

/** `x` and `y`, from 0 to 1, are the point of the image to bring to the middle. */
function toggleZoom(x = 0.5, y = 0.5) {
  zoom.setAttribute("aria-pressed", stage.classList.toggle("zoomed"));
  stage.scrollTo(x * stage.scrollWidth - stage.clientWidth / 2, y * stage.scrollHeight - stage.clientHeight / 2);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.picture");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  stage.replaceChildren(Object.assign(new Image(), { src: link.href, alt: link.querySelector("img")?.alt ?? link.textContent.trim() }));
  stage.classList.remove("zoomed");
  zoom.setAttribute("aria-pressed", false);
  lightbox.showModal();
  lightbox.querySelector("[value=close]").focus();
});

stage.addEventListener("click", ({ target, offsetX, offsetY }) => {
  if (target === stage) lightbox.close();
  else toggleZoom(offsetX / target.width, offsetY / target.height);
});

zoom.addEventListener("click", () => toggleZoom());
