"""Turns a picture into an upright sRGB WebP with no metadata. Only the converter's process imports this."""

from math import sqrt
from pathlib import Path

import pillow_heif
import pyvips
from PIL import Image as Pillow
from PIL import ImageSequence

from games.limits import IMAGE_FRAMES, IMAGE_PIXELS
from games.pictures.faults import Fault, Unusable

# The frames of a stored animation add up to this at most, since each pixel takes time to encode.
ANIMATION_PIXELS = 20_000_000
# The code that a HEIC may give for its colours, in place of a profile.
DISPLAY_P3 = 12

pyvips.cache_set_max(0)
# Each thread has buffers of its own, so the memory needed would depend on the machine.
pyvips.concurrency_set(1)
pyvips.operation_block_set("VipsForeignLoad", True)
for loader in ("Jpeg", "Png", "Webp", "Nsgif"):
    pyvips.operation_block_set(f"VipsForeignLoad{loader}", False)


def is_heic(path: Path) -> bool:
    return pillow_heif.get_file_mimetype(path).startswith(("image/heic", "image/heif"))


def to_webp(path: Path, longest_side: int) -> bytes:
    try:
        if is_heic(path):
            return _encode(_shrink_heic(path, longest_side))
        return _convert(path, longest_side)
    except (pyvips.Error, OSError, ValueError, SyntaxError, RuntimeError, EOFError) as error:
        if "not a known file format" in str(error):
            raise Unusable(Fault.UNKNOWN_FORMAT) from error
        raise Unusable(Fault.DAMAGED) from error


def _convert(path: Path, longest_side: int) -> bytes:
    header = pyvips.Image.new_from_file(path)
    _check_size(header.width, header.height)
    if _is_animated_png(path):
        return _convert(_as_animated_webp(path), longest_side)
    frames = header.get_n_pages()
    if frames == 1:
        return _encode(_shrink(path, longest_side))
    _check_size(header.width, header.height, frames)
    scale = sqrt(ANIMATION_PIXELS / (header.width * header.height * frames))
    side = min(longest_side, int(max(header.width, header.height) * scale))
    # The frames are one tall strip, which cannot be turned as a whole.
    strip = pyvips.Image.thumbnail(f"{path}[n=-1]", side, size="down", no_rotate=True, fail_on="truncated")
    return strip.webpsave_buffer(Q=75, effort=1, keep="none")


def _check_size(width: int, height: int, frames: int = 1) -> None:
    if width * height > IMAGE_PIXELS:
        raise Unusable(Fault.TOO_MANY_PIXELS)
    if frames > IMAGE_FRAMES or width * height * frames > IMAGE_PIXELS:
        raise Unusable(Fault.LONG_ANIMATION)


def _shrink(path: Path, longest_side: int) -> pyvips.Image:
    image = pyvips.Image.thumbnail(str(path), longest_side, size="down", output_profile="srgb", fail_on="truncated")
    # The copy lets the decoder give back its memory before the encoder takes any.
    return image.copy_memory()


def _shrink_heic(path: Path, longest_side: int) -> pyvips.Image:
    """libvips's wheel cannot decode HEVC. libheif can, and turns the picture upright itself."""
    heic = pillow_heif.open_heif(path)
    _check_size(*heic.size)
    if heic.mode == "I;16":
        image = pyvips.Image.new_from_memory(heic.data, *heic.size, 1, "ushort").copy(interpretation="grey16")
    else:
        image = pyvips.Image.new_from_memory(heic.data, *heic.size, len(heic.mode), "uchar")
    profile = "srgb"
    if icc := heic.info.get("icc_profile"):
        image.set_type(pyvips.GValue.blob_type, "icc-profile-data", icc)
    elif heic.info.get("nclx_profile", {}).get("color_primaries") == DISPLAY_P3:
        profile = "p3"
    return image.thumbnail_image(longest_side, size="down", input_profile=profile, output_profile="srgb").copy_memory()


def _is_animated_png(path: Path) -> bool:
    with path.open("rb") as file:
        before_pixels = file.read(65536).partition(b"IDAT")[0]
    return before_pixels.startswith(b"\x89PNG") and b"\0\0\0\x08acTL" in before_pixels


def _as_animated_webp(path: Path) -> Path:
    """libvips would read only the first frame of an animated PNG."""
    webp = path.with_suffix(".webp")
    with Pillow.open(path, formats=["PNG"]) as png:
        _check_size(*png.size, getattr(png, "n_frames", 1))
        durations = [frame.info.get("duration", 0) for frame in ImageSequence.Iterator(png)]
        png.save(
            webp, save_all=True, duration=durations, loop=png.info.get("loop", 0), lossless=True, quality=0, method=0
        )
    return webp


def _encode(image: pyvips.Image) -> bytes:
    # Smart subsampling keeps the colour of thin lines, such as a map's.
    # More effort would save 5% of the size, and a large transparent map would not fit in memory.
    return image.webpsave_buffer(Q=85, smart_subsample=True, effort=2, keep="none")
