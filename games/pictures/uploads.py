"""Uploads are re-encoded, which drops their metadata and anything hidden in them.

A process of its own does it, which can be stopped, gives all its memory back, and may crash without harm.
"""

import subprocess
import sys
import threading
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from games.lazy_text import LazyText
from games.limits import IMAGE_BYTES
from games.pictures.faults import Fault

SECONDS = 30
MESSAGES: dict[int, LazyText] = {
    Fault.UNKNOWN_FORMAT: _("That is not a JPEG, HEIC, PNG, WebP or GIF image."),
    Fault.DAMAGED: _("The image is damaged or incomplete. Save or download it again."),
    Fault.TOO_MANY_PIXELS: _("The image has more than 110 megapixels."),
    Fault.LONG_ANIMATION: _("The animation is too long: it may have 500 frames, and 110 megapixels among them all."),
    Fault.TOO_HEAVY: _(
        "The image is too large to open in the way that it was saved. Send a smaller copy, or an ordinary JPEG."
    ),
}

_one_at_a_time = threading.Lock()


class ConvertedUpload(UploadedFile):
    """Stands in for an upload, with its WebP or the reason why it has none."""

    def __init__(self, upload: UploadedFile, *, longest_side: int) -> None:
        super().__init__(BytesIO(), upload.name, size=upload.size)
        self.webp = b""
        self.error: ValidationError | None = None
        try:
            self.webp = reencode(upload, longest_side=longest_side)
        except ValidationError as error:
            self.error = error


def reencode(upload: UploadedFile, *, longest_side: int) -> bytes:
    if (upload.size or 0) > IMAGE_BYTES:
        raise ValidationError(_("The image is larger than 30 MB."))
    with _one_at_a_time, TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        with path.open("wb") as file:
            file.writelines(upload.chunks())
        command = [sys.executable, "-m", "games.pictures.converter", str(path), str(longest_side)]
        try:
            # A checkout's packages can only be imported from its root.
            done = subprocess.run(command, cwd=settings.ROOT, capture_output=True, timeout=SECONDS)
        except subprocess.TimeoutExpired:
            raise ValidationError(MESSAGES[Fault.TOO_HEAVY]) from None
    if done.returncode in MESSAGES:
        raise ValidationError(MESSAGES[done.returncode])
    if done.returncode:
        raise RuntimeError(
            f"The picture converter ended with {done.returncode}: {done.stderr.decode(errors='replace')}"
        )
    return done.stdout
