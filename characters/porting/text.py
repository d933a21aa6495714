"""From a file, however it was saved, to plain text."""

import html
import re

import nh3
from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from characters.porting.errors import Unreadable
from rules.text import fold

MAX_BYTES = 2 * 1024 * 1024

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
NOT_TEXT = (b"%PDF", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x1f\x8b")
LINE_BREAK = re.compile("\r+\n?|[\v\f\x85\u2028\u2029]")
# A terminal's colours, control characters, lone surrogates (which no database stores) and marks that take no room.
INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\u200b\u200e\u200f\u2060\ufeff]")
BLOCK_END = re.compile(r"<br\s?/?>|</(?:p|div|li|h[1-6]|tr)>", re.IGNORECASE)
FOUNDRY_LINK = re.compile(r"@\w{1,20}\[[^\[\]]{0,200}\]\{([^{}]{0,200})\}")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(_("A sheet may take up to 2 MB, and this one is larger."))


def decode(content: bytes) -> str:
    check_size(len(content))
    if content.startswith(NOT_TEXT):
        raise Unreadable(_("This is a PDF, an image, a document or an archive. Copy its text and paste that."))
    # No reading is dropped for looking odd: a sheet is full of symbols.
    reading = from_bytes(content, cp_isolation=ENCODINGS, threshold=1).best()
    if reading is None:
        raise Unreadable(_("The file is damaged or is not text. Save it again as UTF-8."))
    return str(reading)


def clean(text: str) -> str:
    return INVISIBLE.sub("", LINE_BREAK.sub("\n", text))


def one_line(text: str) -> str:
    return " ".join(text.split())


def letters(text: str) -> str:
    """The form in which names are matched: `Animal Ken`, `animal_ken` and `animalken` are one."""
    return "".join(filter(str.isalnum, fold(text)))


def without_markup(text: str) -> str:
    # In pieces, because parsing HTML takes time that grows with the square of its nesting.
    pieces = re.findall(r"[^<]*(?:<[^<]*){0,200}", BLOCK_END.sub("\n", text))
    text = html.unescape("".join(nh3.clean(piece, tags=set()) for piece in pieces))
    return "\n".join(filter(None, map(one_line, clean(FOUNDRY_LINK.sub(r"\1", text)).split("\n"))))
