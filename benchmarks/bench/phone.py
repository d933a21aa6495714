"""What a player feels: a real Chromium, on a phone's link."""

import os
import shutil
import sys
from dataclasses import dataclass
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks.bench.link import Link

SAMPLES = 9
# When the scripts had run, and when all had arrived.
LOADED = "performance.getEntriesByType('navigation').flatMap((it) => [it.domContentLoadedEventEnd, it.loadEventEnd])"
# Timed in the page, from the tap until a card with these words has a button.
TAP = """async (reason) => {
  const start = performance.now();
  const isMine = (roll) => roll.textContent.includes(reason) && roll.querySelector("button");
  document.querySelector("dialog[open] button.go").click();
  while (![...document.querySelectorAll("#posts .roll")].some(isMine)) {
    if (performance.now() - start > 5000) return null;
    await new Promise(requestAnimationFrame);
  }
  return performance.now() - start;
}"""


@dataclass
class Felt:
    """In milliseconds."""

    first_usable: float
    first_visit: float
    return_visit: float
    floor: float
    tap_to_card: float


def on_a_phone(port: int, session: str, scene: str) -> Felt:
    chromium = os.environ.get("CUBILETE_CHROMIUM") or shutil.which("chromium")
    if not chromium:
        sys.exit("No Chromium: put it on PATH, or set CUBILETE_CHROMIUM.")
    with Link(port) as link, sync_playwright() as playwright, TemporaryDirectory() as profile:
        # With a profile, since the cache that is only in memory has no room for a typeface.
        phone = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=chromium,
            args=["--disable-gpu", "--disable-quic", "--disable-background-networking"],
            base_url=link.url,
            locale="es-ES",
            viewport={"width": 360, "height": 740},
        )
        phone.add_cookies([{"name": "sessionid", "value": session, "url": link.url}])
        # So that the visit does not pay for the server's first page.
        phone.request.get(scene)
        first_usable, first_visit = _visit(phone, link, scene)
        pairs = [(_visit(phone, link, scene)[1], _visit(phone, link, "/floor/")[1]) for _ in range(SAMPLES)]
        page = phone.new_page()
        page.goto(scene)
        taps = [_roll(page, f"Tirada de prueba {number}.") for number in range(SAMPLES)]
        phone.close()
    return Felt(
        first_usable=first_usable,
        first_visit=first_visit,
        return_visit=median(scene for scene, _floor in pairs),
        floor=median(floor for _scene, floor in pairs),
        # A critical failure has no buttons.
        tap_to_card=median(tap for tap in taps if tap),
    )


def _visit(phone: BrowserContext, link: Link, path: str) -> list[float]:
    with phone.new_page() as page:
        link.hang_up()
        page.goto(path, wait_until="networkidle")
        return page.evaluate(LOADED)


def _roll(page: Page, reason: str) -> float | None:
    page.get_by_role("button", name="Tirada de rasgo").click()
    page.locator("dialog [name=trait]").select_option("fighting")
    page.get_by_label("Motivo").fill(reason)
    # The dialog fills itself in, and asks for its odds.
    page.wait_for_timeout(1500)
    return page.evaluate(TAP, reason)
