"""What the converter makes of each kind of file. It runs in this process here, which is quicker."""

import struct
from io import BytesIO

import pillow_heif
import pytest
import pyvips
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from PIL import Image, ImageDraw, ImageSequence

from games.pictures import uploads, webp
from games.pictures.faults import Fault, Unusable
from tests.forms import open_form

pillow_heif.register_heif_opener()

RED, BLUE, WHITE, BLACK = (200, 30, 30), (30, 30, 200), (255, 255, 255), (0, 0, 0)
ORIENTATION, GPS = 0x0112, 0x8825


def saved(image, format, **options):
    content = BytesIO()
    image.save(content, format, **options)
    return content.getvalue()


def halves(size=(128, 64)):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    return image


def taken_sideways():
    exif = Image.Exif()
    exif[ORIENTATION], exif[GPS] = 6, {1: "N", 2: (40.0, 25.0, 0.0)}
    return exif.tobytes()


def animation(format, frames=3, size=(64, 32)):
    first, *rest = [Image.new("RGB", size, (RED, BLUE)[number % 2]) for number in range(frames)]
    durations = [100 * (1 + number % 3) for number in range(frames)]
    return saved(first, format, save_all=True, append_images=rest, duration=durations, loop=0)


def near(colour):
    return pytest.approx(colour, abs=8)


@pytest.fixture
def convert(tmp_path):
    def converted(content, longest_side=1600):
        path = tmp_path / "upload"
        path.write_bytes(content)
        return Image.open(BytesIO(webp.to_webp(path, longest_side)))

    return converted


@pytest.mark.parametrize("format", ["JPEG", "HEIF", "PNG", "WEBP"])
def test_a_photo_is_shrunk_turned_upright_and_stripped(convert, format):
    result = convert(saved(halves(), format, exif=taken_sideways(), xmp=b"<x>Madrid</x>"), 64)
    assert (result.format, result.size) == ("WEBP", (32, 64))
    assert result.getpixel((16, 8)) == near(RED)
    assert result.getpixel((16, 56)) == near(BLUE)
    assert not {"exif", "xmp", "icc_profile"} & result.info.keys()


def test_a_photo_of_108_megapixels_is_taken(convert):
    assert convert(saved(Image.new("L", (12_000, 9_000)), "JPEG"), 400).size == (400, 300)


def test_a_photo_with_a_second_picture_inside_is_no_animation(convert):
    result = convert(saved(halves(), "MPO", save_all=True, append_images=[Image.new("RGB", (32, 16))]))
    assert (result.size, result.n_frames) == ((128, 64), 1)


def test_an_ultra_hdr_photo_is_read_as_a_plain_one(convert):
    light = (pyvips.Image.black(64, 64, bands=3) + 0.216).copy(interpretation="scrgb")
    red, green, blue = convert(light.uhdrsave_buffer()).getpixel((32, 32))
    assert 64 < red < 192
    assert (green, blue) == near((red, red))


@pytest.mark.parametrize(
    ("tag", "kind", "value"),
    [(ORIENTATION, 2, b"six\0"), (0x011A, 2, b"72\0\0"), (GPS, 2, b"no\0\0"), (0x010F, 11, b"abcd")],
)
def test_a_mistyped_exif_tag_is_ignored(convert, tag, kind, value):
    exif = b"Exif\0\0II*\0" + struct.pack("<IHHHI4sI", 8, 1, tag, kind, 4, value, 0)
    assert convert(saved(halves(), "JPEG", exif=exif)).size == (128, 64)


@pytest.mark.parametrize(("mode", "format"), [("P", "PNG"), ("1", "PNG"), ("P", "GIF")])
def test_a_map_keeps_every_line_of_its_grid(convert, mode, format):
    grid = Image.new("RGB", (1200, 300), WHITE)
    for x in range(25, 1200, 50):
        ImageDraw.Draw(grid).line([(x, 0), (x, 300)], BLACK)
    result = convert(saved(grid.convert(mode), format), 400).convert("L")
    row = "".join("|" if result.getpixel((x, 50)) < 225 else " " for x in range(400))
    assert len(row.split()) == 24


@pytest.mark.parametrize(
    ("mode", "colour", "format", "shown"),
    [
        ("I;16", 0x8000, "PNG", (128, 128, 128, 255)),
        ("I;16", 0x8000, "HEIF", (128, 128, 128, 255)),
        ("L", 128, "HEIF", (128, 128, 128, 255)),
        ("LA", (128, 100), "PNG", (128, 128, 128, 100)),
        ("RGBA", (*RED, 100), "PNG", (*RED, 100)),
        ("RGBA", (*RED, 100), "HEIF", (*RED, 100)),
        ("CMYK", (0, 0, 0, 0), "JPEG", (*WHITE, 255)),
    ],
)
def test_depth_and_transparency_look_right(convert, mode, colour, format, shown):
    result = convert(saved(Image.new(mode, (128, 128), colour), format), 64)
    assert result.convert("RGBA").getpixel((32, 32)) == near(shown)


def test_sixteen_bits_of_colour_look_right(convert):
    deep = (pyvips.Image.black(64, 64) + [value * 257 for value in RED]).cast("ushort").copy(interpretation="rgb16")
    assert convert(deep.pngsave_buffer(bitdepth=16)).getpixel((32, 32)) == near(RED)


def test_magenta_and_yellow_ink_make_red(convert):
    red, green, blue = convert(saved(Image.new("CMYK", (64, 64), (0, 255, 255, 0)), "JPEG")).getpixel((32, 32))
    assert red > 200
    assert max(green, blue) < 60


def test_a_palette_keeps_its_transparent_colour(convert):
    result = convert(saved(halves().quantize(2), "PNG", transparency=0), 64)
    assert {result.getpixel((x, 16))[3] for x in (8, 56)} == {0, 255}


@pytest.mark.parametrize("format", ["JPEG", "HEIF"])
def test_a_phones_wide_colours_become_srgb(convert, format):
    wide = (pyvips.Image.black(64, 64) + RED).cast("uchar").copy(interpretation="srgb")
    wide = wide.icc_transform("p3", input_profile="srgb")
    photo = Image.frombytes("RGB", (64, 64), wide.write_to_memory())
    assert photo.getpixel((0, 0)) != near(RED)
    assert convert(saved(photo, format, icc_profile=wide.get("icc-profile-data"))).getpixel((32, 32)) == near(RED)


@pytest.mark.parametrize("format", ["JPEG", "HEIF", "PNG"])
def test_a_broken_colour_profile_is_ignored(convert, format):
    assert convert(saved(halves(), format, icc_profile=b"nonsense" * 40)).getpixel((16, 16)) == near(RED)


@pytest.mark.parametrize("format", ["GIF", "WEBP", "PNG"])
def test_an_animation_keeps_its_frames_and_their_timing(convert, format):
    result = convert(animation(format), 32)
    assert (result.size, result.info["loop"]) == ((32, 16), 0)
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(result)]
    assert [frame.getpixel((8, 8)) for frame in frames] == [near(RED), near(BLUE), near(RED)]
    assert [frame.info["duration"] for frame in frames] == [100, 200, 300]


def test_a_large_animation_is_made_smaller(convert, monkeypatch):
    monkeypatch.setattr(webp, "ANIMATION_PIXELS", 4 * 32 * 16)
    result = convert(animation("GIF", 4))
    assert (result.size, result.n_frames) == ((32, 16), 4)


def fault_of(convert, content):
    with pytest.raises(Unusable) as refusal:
        convert(content)
    return refusal.value.fault


@pytest.mark.parametrize("format", ["GIF", "PNG"])
def test_an_animation_may_have_500_frames(convert, format):
    assert convert(animation(format, 500, (2, 2))).n_frames == 500
    assert fault_of(convert, animation(format, 501, (2, 2))) == Fault.LONG_ANIMATION


def test_the_frames_of_an_animation_count_towards_its_pixels(convert, monkeypatch):
    monkeypatch.setattr(webp, "IMAGE_PIXELS", 2 * 64 * 32)
    assert fault_of(convert, animation("GIF", 3)) == Fault.LONG_ANIMATION


@pytest.mark.parametrize("kept", [0.1, 0.7])
@pytest.mark.parametrize("format", ["JPEG", "HEIF", "PNG", "WEBP", "GIF"])
def test_a_truncated_file_is_called_damaged(convert, format, kept):
    content = saved(Image.effect_noise((128, 128), 60).convert("RGB"), format)
    assert fault_of(convert, content[: int(len(content) * kept)]) == Fault.DAMAGED


@pytest.mark.parametrize(
    "content",
    [b"x", b"%PDF-1.7\n", b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', saved(halves(), "TIFF")],
    ids=["text", "pdf", "svg", "tiff"],
)
def test_other_formats_are_not_opened(convert, content):
    assert fault_of(convert, content) == Fault.UNKNOWN_FORMAT


def test_what_cannot_be_decoded_in_little_memory_is_refused():
    # A GIF is decoded whole. This one is a dot on a screen of 108 megapixels.
    dot = saved(Image.new("P", (1, 1)), "GIF")
    huge = (
        dot[:6]
        + struct.pack("<HH", 12_000, 9_000)
        + dot[10:].replace(b",\0\0\0\0", b"," + struct.pack("<HH", 11_999, 8_999))
    )
    with pytest.raises(ValidationError) as refusal:
        uploads.reencode(SimpleUploadedFile("mapa.gif", huge), longest_side=400)
    assert refusal.value.message == uploads.MESSAGES[Fault.TOO_HEAVY]


def test_a_converter_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(uploads, "SECONDS", 0.001)
    with pytest.raises(ValidationError) as refusal:
        uploads.reencode(SimpleUploadedFile("foto.jpg", saved(halves(), "JPEG")), longest_side=400)
    assert refusal.value.message == uploads.MESSAGES[Fault.TOO_HEAVY]


def test_each_form_converts_its_picture_once_and_under_no_lock(forum, monkeypatch):
    depths = []

    def reencode(upload, *, longest_side):
        depths.append(len(connection.atomic_blocks))
        return b"a picture"

    monkeypatch.setattr(uploads, "reencode", reencode)
    pages = [
        (f"{forum.url}settings/", "cover", {}),
        (f"{forum.url}scenes/new/", "new_map", {"title": "El valle"}),
        (f"{forum.scene.get_absolute_url()}edit/", "new_map", {}),
        (f"{forum.ana.character.get_absolute_url()}edit/", "portrait", {}),
    ]
    for url, name, fields in pages:
        files = {name: SimpleUploadedFile("foto.heic", b"a photo")}
        assert open_form(forum.gm, url).send(files, **fields).status_code == 302
    assert depths == [len(connection.atomic_blocks)] * 4
