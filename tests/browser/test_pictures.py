from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from games import models
from games.pictures import uploads
from tests.games.test_pictures import BLUE, RED, animation, halves, near, saved, taken_sideways

NGINX = {"status": 413, "content_type": "text/html", "body": "<html><h1>413 Request Entity Too Large</h1></html>"}
# Decoders skip it, and it makes a file worth shrinking.
BALLAST = bytes(1024 * 1024)


def file(content, kind="jpeg"):
    return {"name": f"foto.{kind}", "mimeType": f"image/{kind}", "buffer": content}


def add_image(page, chosen):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Imagen").first.click()
    assert chooser.value.element.evaluate("input => input.isConnected")
    with page.expect_response("**/images/"):
        chooser.value.set_files(chosen)


def test_a_photo_is_shrunk_before_it_is_sent_and_anything_else_is_sent_as_it_is(visit, forum, monkeypatch):
    received = []

    def reencode(upload, *, longest_side):
        received.append(upload.read())
        return saved(halves(), "WEBP")

    monkeypatch.setattr(uploads, "reencode", reencode)
    page = visit(forum.ana, forum.scene.get_absolute_url())
    story = page.locator("#composer [name=story]")
    story.fill("Mirad")
    add_image(page, file(saved(halves((3200, 1600)), "JPEG", exif=taken_sideways()) + BALLAST))
    shrunk = Image.open(BytesIO(received.pop()))
    assert (shrunk.size, dict(shrunk.getexif())) == ((800, 1600), {})
    assert [shrunk.getpixel((400, y)) for y in (100, 1500)] == [near(RED), near(BLUE)]

    for kind, content in [("png", saved(halves(), "PNG")), ("gif", animation("GIF")), ("heic", b"undecodable")]:
        add_image(page, file(content + BALLAST, kind))
        assert received.pop() == content + BALLAST

    page.route("**/images/", lambda route: route.fulfill(**NGINX))
    add_image(page, file(b"anything"))
    expect(page.locator("#toast")).to_contain_text("demasiado grande")
    assert story.input_value().startswith("Mirad\n![](/i/")


def test_a_form_keeps_what_was_typed_until_its_picture_is_taken(visit, forum, tmp_path):
    page = visit(forum.gm, f"{forum.url}settings/")
    name, front_page = page.locator("[name=name]"), page.locator("[name=front_page]")
    name.fill("El valle")
    front_page.fill("Llueve.")

    def save(cover):
        page.locator("[name=cover]").set_input_files(cover)
        page.get_by_role("button", name="Guardar").click()

    huge = tmp_path / "mapa.png"
    huge.write_bytes(BALLAST * 31)
    save(huge)
    expect(page.locator("#toast")).to_contain_text("30 MB")

    page.route("**/settings/", lambda route: route.fulfill(**NGINX), times=1)
    save(file(b"anything"))
    expect(page.locator("#toast")).to_contain_text("demasiado grande")

    save(file(b"anything"))
    expect(page.locator("#id_cover_error")).to_contain_text("no es una imagen")
    expect(page.locator("[name=cover]")).to_be_focused()
    assert (name.input_value(), front_page.input_value()) == ("El valle", "Llueve.")

    save(file(saved(halves(), "HEIF"), "heic"))
    page.wait_for_url(f"**{forum.url}")
    campaign = models.Campaign.objects.get()
    assert (campaign.name, campaign.front_page) == ("El valle", "Llueve.")
    assert Image.open(campaign.cover.file).size == (128, 64)
    assert not page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('draft:'))")
