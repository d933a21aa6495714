"""`python -m benchmarks.pictures [WORD]` sends a real server four of each kind of picture at once.

It prints the peak memory of the web worker, and then that of the worker and its converter together.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from io import BytesIO
from random import Random

import django
import pillow_heif
import psutil
import pyvips
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from PIL import Image

from benchmarks.server import Response, Server, Visitor, forget_settings

AT_ONCE = 4
MEGABYTE = 1024 * 1024
MP_12, MP_48, MP_108 = (4032, 3024), (8064, 6048), (12_000, 9_000)
# In tiles, as phones save them.
HEIC = {"quality": 40, "tile_size": 512, "enc_params": {"preset": "ultrafast"}}

Size = tuple[int, int]


def photo(size: Size) -> Image.Image:
    bands = [Image.effect_noise((size[0] // 16, size[1] // 16), 40) for _band in "RGB"]
    return Image.merge("RGB", bands).resize(size)


def blank(size: Size, mode: str) -> Image.Image:
    return Image.new(mode, size, "#00808080")


def saved(image: Image.Image, format: str, **options: object) -> bytes:
    content = BytesIO()
    image.save(content, format, **options)
    return content.getvalue()


def animated_gif(size: Size, frames: int) -> bytes:
    first, *rest = [photo(size).convert("L") for _frame in range(frames)]
    return saved(first, "GIF", save_all=True, append_images=rest, optimize=False)


def interlaced_png(size: Size) -> bytes:
    return pyvips.Image.black(*size, bands=3).pngsave_buffer(interlace=True)


KINDS: dict[str, Callable[[], bytes]] = {
    "JPEG, 12 MP": lambda: saved(photo(MP_12), "JPEG", quality=95),
    "JPEG, 108 MP": lambda: saved(photo(MP_108), "JPEG", quality=92),
    "progressive JPEG, 48 MP": lambda: saved(photo(MP_48), "JPEG", progressive=True),
    "progressive JPEG, 108 MP": lambda: saved(photo(MP_108), "JPEG", progressive=True),
    "HEIC, 48 MP": lambda: saved(photo(MP_48), "HEIF", **HEIC),
    "HEIC, 108 MP": lambda: saved(blank(MP_108, "RGB"), "HEIF", **HEIC),
    "transparent PNG, 108 MP": lambda: saved(blank(MP_108, "RGBA"), "PNG"),
    "interlaced PNG, 48 MP": lambda: interlaced_png(MP_48),
    "interlaced PNG, 108 MP": lambda: interlaced_png(MP_108),
    "WebP, 108 MP": lambda: saved(blank(MP_108, "RGB"), "WEBP", method=0),
    "lossless WebP, 108 MP": lambda: saved(blank(MP_108, "RGBA"), "WEBP", lossless=True, method=0),
    "GIF, 108 MP": lambda: saved(Image.new("P", MP_108), "GIF"),
    "GIF, 500 frames": lambda: animated_gif((256, 192), 500),
    "GIF, 501 frames": lambda: animated_gif((64, 48), 501),
    "PNG, 120 MP": lambda: saved(Image.new("1", (12_000, 10_000)), "PNG"),
}


def upload(port: int, session: str, url: str, body: bytes) -> Response:
    with closing(Visitor(port, session)) as visitor:
        return visitor.send("POST", url, body, {"Content-Type": MULTIPART_CONTENT, "HX-Request": "true"})


def converters_memory(worker: psutil.Process) -> int:
    memory = 0
    for child in worker.children():
        with suppress(psutil.NoSuchProcess):
            # Until it starts its own program, a child shows its parent's memory.
            if "games.pictures.converter" in child.cmdline():
                memory += child.memory_info().rss
    return memory


def measure(worker: psutil.Process, send: Callable[[], Response]) -> str:
    alone = together = 0
    began = time.monotonic()
    with ThreadPoolExecutor(AT_ONCE) as pool:
        uploads = [pool.submit(send) for _upload in range(AT_ONCE)]
        while not all(each.done() for each in uploads):
            memory = worker.memory_info().rss
            alone, together = max(alone, memory), max(together, memory + converters_memory(worker))
            time.sleep(0.01)
    seconds = (time.monotonic() - began) / AT_ONCE
    answers = {"stored" if each.result().status == 200 else each.result().text[:50] for each in uploads}
    return f"{alone // MEGABYTE:6} MB {together // MEGABYTE:6} MB {seconds:6.1f} s  {', '.join(answers)}"


def main(word: str = "") -> None:
    pillow_heif.register_heif_opener()
    with tempfile.TemporaryDirectory() as data:
        forget_settings()
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings", CUBILETE_DATA=data, CUBILETE_POSTS_PER_MINUTE="100000"
        )
        django.setup()
        from benchmarks.faults.crowd import Crowd

        call_command("migrate", verbosity=0)
        player = Crowd(Random(1), size=1).together[0]
        url = f"{player.seat.campaign.get_absolute_url()}images/"
        with Server({}) as server:
            worker = psutil.Process(server.web_pids()[0])
            print(f"{'kind':26}{'file':>9} {'worker':>9} {'together':>9} {'each':>8}")
            for kind in (kind for kind in KINDS if word in kind):
                file = ContentFile(KINDS[kind](), name="picture")
                send = partial(upload, server.port, player.session, url, encode_multipart(BOUNDARY, {"image": file}))
                print(f"{kind:26}{file.size / MEGABYTE:6.1f} MB {measure(worker, send)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
