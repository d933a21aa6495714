from io import BytesIO
from zipfile import ZipFile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

STORY = (
    "- Hola - dijo.\n\nFue ||el [cura](https://example.org/)||.\n\n"
    f"{'| Ballesta ' * 9}|\n{'|-:' * 9}|\n{'| 2d6 ' * 9}|\n\nhttps://example.org/{'largo' * 30}"
)
COPY = """async (clipboard) => {
  const blobs = Object.entries(clipboard).map(([type, text]) => [type, new Blob([text], { type })]);
  await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
}"""


@pytest.fixture
def area(forum, visit):
    page = visit(forum.ana, forum.scene.get_absolute_url(), permissions=["clipboard-read", "clipboard-write"])
    return page.locator("#composer [name=story]")


def paste(area, text, html=None):
    area.focus()
    area.page.evaluate(COPY, {"text/plain": text} | ({"text/html": html} if html else {}))
    area.press("Control+v")


@pytest.mark.parametrize("where", ["site", "book"])
def test_a_spoiler_opens_by_touch_or_keyboard_with_no_script(forum, visit, tmp_path, where):
    forum.ana.write(STORY)
    page = visit(forum.bruno, forum.scene.get_absolute_url(), java_script_enabled=False, has_touch=True)
    if where == "book":
        ZipFile(BytesIO(forum.bruno.client.get(f"{forum.url}archive.zip").getvalue())).extractall(tmp_path)
        page.goto((tmp_path / "scenes" / f"{forum.scene.slug}.1.html").as_uri())
    secret = page.locator(".spoiler a")
    expect(secret).to_be_hidden()
    page.locator(".spoiler").tap()
    expect(secret).to_be_visible()
    page.get_by_role("checkbox", name="Spoiler").press("Space")
    expect(secret).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".table").evaluate("frame => frame.scrollWidth > frame.clientWidth")


def test_a_post_with_a_spoiler_and_a_table_is_accessible(forum, visit):
    forum.ana.write(STORY)
    results = Axe().run(visit(forum.bruno, forum.scene.get_absolute_url(), bypass_csp=True))
    assert not results.violations_count, results.generate_report()


@pytest.mark.parametrize(
    ("typed", "selected", "button", "marked"),
    [
        ("Uno. \n\n- Dos\n---\n> Tres\n* y", (0, 99), "Cursiva", "*Uno.* \n\n*- Dos*\n---\n> *Tres*\n* *y*"),
        ("Es increíble, sí", (5, 8), "Negrita", "Es **increíble**, sí"),
        ("Fue él ", (4, 7), "Spoiler", "Fue ||él|| "),
        ("Y ", (2, 2), "Negrita", "Y ****"),
    ],
)
def test_a_button_marks_each_paragraph_and_whole_words(area, typed, selected, button, marked):
    area.fill(typed)
    area.evaluate("(area, range) => area.setSelectionRange(...range)", list(selected))
    area.page.get_by_role("button", name=button).first.click()
    expect(area).to_have_value(marked)


def test_a_paste_gets_its_marks_and_can_be_undone(area):
    area.fill("Dijo: ")
    paste(area, "Alto ya", "<b>Alto</b> ya")
    expect(area).to_have_value("Dijo: **Alto** ya")
    area.press("Control+z")
    expect(area).to_have_value("Dijo: Alto ya")
    area.press("End")
    paste(area, "[quote]No[/quote]")
    expect(area).to_have_value("Dijo: Alto ya\n> No")


def test_typing_goes_on_while_a_paste_is_converted_and_plain_text_asks_for_nothing(area):
    held = []
    area.page.route("**/paste/", lambda route: held.append(route))
    paste(area, "*a*  ")
    with area.page.expect_request("**/paste/"):
        paste(area, "b", "<i>b</i>")
    area.press_sequentially(" c")
    [request] = held
    request.continue_()
    expect(area).to_have_value("*a*  *b* c")
    area.press("d")
    expect(area).to_have_value("*a*  *b* cd")


def test_a_paste_stays_when_its_conversion_fails(area):
    area.page.route("**/paste/", lambda route: route.abort())
    with area.page.expect_event("requestfailed"):
        paste(area, "Alto", "<b>Alto</b>")
    expect(area).to_have_value("Alto")


def test_the_toolbar_fits_one_line_and_its_table_can_be_undone(area):
    tops = area.page.locator("#composer .prose button").evaluate_all("all => all.map((each) => each.offsetTop)")
    assert len(set(tops)) == 1
    area.fill("Precios:")
    area.page.get_by_role("button", name="Tabla", exact=True).click()
    area.press("Control+z")
    expect(area).to_have_value("Precios:")
    area.page.get_by_role("button", name="Tabla", exact=True).click()
    area.page.keyboard.type("Arma")
    area.page.locator("#composer [data-preview]").click()
    expect(area.page.locator("#composer .preview th")).to_have_text(["Arma", "Columna"])
