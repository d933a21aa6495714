"""`python -m games.pictures.converter FILE LONGEST_SIDE` prints a WebP, or exits with a `Fault`."""

import os
import sys
import threading
import time
from pathlib import Path

import psutil

from games.pictures.faults import Fault, Unusable
from games.pictures.webp import is_heic, to_webp

# With the worker that waits for it, this makes less than 400 MB.
MEMORY = 260 * 1024 * 1024
# A HEIC can only be decoded whole, at 4.5 bytes a pixel, and some phones take them at 108 megapixels.
HEIC_MEMORY = 560 * 1024 * 1024


def exit_above(memory: int) -> None:
    """A file's header does not tell what decoding it will take, so that is watched."""
    process = psutil.Process()
    while process.memory_info().rss < memory:
        time.sleep(0.005)
    os._exit(Fault.TOO_HEAVY)


def main(path: Path, longest_side: int) -> None:
    memory = HEIC_MEMORY if is_heic(path) else MEMORY
    threading.Thread(target=exit_above, args=[memory], daemon=True).start()
    try:
        webp = to_webp(path, longest_side)
    except Unusable as error:
        sys.exit(error.fault.value)
    sys.stdout.buffer.write(webp)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
