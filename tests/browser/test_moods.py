from io import BytesIO

from axe_playwright_python.sync_playwright import Axe
from PIL import Image

from games.models import Mood
from games.services.images import set_cover

# The lightest grey on which white text has a contrast of 4.5.
LIGHTEST = 0x76


def test_a_scene_can_be_read_in_every_mood(visit, savage):
    savage.gm.write("Los tablones **crujen**.", notes="Tirad Notar")
    savage.ana.do("swade.trait", reason="Escuchar", trait="notice", wild=True)
    savage.gm.do("swade.request", reason="Un ruido", asked=[savage.irene], trait="notice")
    page = visit(savage.ana, savage.scene.get_absolute_url())
    # A mood changes nothing but colours.
    options = {"runOnly": ["color-contrast", "link-in-text-block"], "resultTypes": ["violations"]}
    faults, grounds = [], set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        for mood in Mood:
            page.evaluate("(name) => (document.documentElement.className = name)", f"mood-{mood}")
            grounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
            for violation in Axe().run(page, options=options).response["violations"]:
                faults.append((mood, scheme, violation["id"], violation["nodes"][0]["html"][:200]))
    assert faults == []
    assert len(grounds) == 2 * len(Mood)


def test_the_banner_can_be_read_over_a_white_cover(visit, forum):
    white = BytesIO()
    Image.new("RGB", (160, 40), "white").save(white, "WEBP")
    set_cover(seat=forum.gm.seat, content=white.getvalue())
    page = visit(forum.ana, viewport={"width": 1280, "height": 800})
    for url, selectors in ((forum.url, [".kicker", "h1"]), (f"{forum.url}members/", [".campaign"])):
        page.goto(url)
        assert page.locator(".artwork").evaluate("(cover) => cover.naturalWidth") == 160
        for selector in (*selectors, ".brand span"):
            text = page.locator(f".banner {selector}")
            box = text.bounding_box()
            text.evaluate("(text) => (text.style.opacity = 0)")
            behind = Image.open(BytesIO(page.screenshot(clip=box))).convert("L")
            assert behind.getextrema()[1] <= LIGHTEST, (url, selector)
