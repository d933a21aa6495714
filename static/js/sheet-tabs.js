// The tabs of a character's page are links. This follows them without a reload, so that open sections stay open.

export function showTab(key) {
  for (const panel of document.querySelectorAll("[data-panel]")) {
    panel.classList.toggle("behind", panel.dataset.panel !== key);
  }
  for (const link of document.querySelectorAll("[data-tab]")) {
    if (link.dataset.tab === key) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  const address = new URL(location);
  address.searchParams.set("tab", key);
  history.replaceState(history.state, "", address);
}

export const openTab = () => document.querySelector("[data-tab][aria-current]").dataset.tab;

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-tab]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  showTab(link.dataset.tab);
  const tabs = document.getElementById("tabs");
  const { top } = tabs.getBoundingClientRect();
  if (top < 0 || top > innerHeight * 0.7) tabs.scrollIntoView();
});
