"""An export's lines, however the file was saved since."""

import io
import json
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, NamedTuple

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from games.ledger import format
from games.ledger.format import canon

MAX_LINE = 4 * 1024 * 1024
ENCODINGS = ["utf_8", "utf_16"]
# The file is streamed, so only its first bytes tell its encoding. These lie in the header, and cut no character in two.
HEAD = 64
PARTS = ("envelope", "body", "text")


class Receipt(NamedTuple):
    seq: int
    hash: str


class Line(NamedTuple):
    entry: dict[str, Any]
    # The text that is hashed, of each part.
    canon: dict[str, str]


class NotAnExport(Exception):
    pass


class Broken(Exception):
    def __init__(self, seq: int, problem: str) -> None:
        super().__init__(_("Entry %(seq)d: %(problem)s") % {"seq": seq, "problem": problem})
        self.seq = seq


def lines_of(file: BinaryIO) -> Iterator[str]:
    """PowerShell's `>` writes UTF-16, and Notepad adds a BOM."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    not_text = NotAnExport(_("This file is not UTF-8 text. Download the export again, and do not re-save it."))
    reading = from_bytes(buffered.peek(HEAD)[:HEAD], cp_isolation=ENCODINGS, threshold=1).best()
    if reading is None:
        raise not_text
    text = io.TextIOWrapper(buffered, reading.encoding)
    try:
        yield text.readline(MAX_LINE).removeprefix("\ufeff")
        while line := text.readline(MAX_LINE):
            yield line
    except UnicodeError:
        raise not_text from None


def _no_floats(text: str) -> None:
    raise ValueError(text)


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key could show a reader one value and the verifier another."""
    if len(result := dict(pairs)) != len(pairs):
        raise ValueError
    return result


_quick = json.JSONDecoder(parse_float=_no_floats, parse_constant=_no_floats)
_strict = json.JSONDecoder(parse_float=_no_floats, parse_constant=_no_floats, object_pairs_hook=_no_repeats)


def _header(line: str) -> dict[str, Any]:
    try:
        value = _strict.decode(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _line(seq: int, line: str) -> Line:
    try:
        entry = _quick.decode(line)
        if not isinstance(entry, dict) or entry.keys() != {"hash", *PARTS}:
            raise ValueError
        parts = {part: canon(entry[part]) for part in PARTS}
        # A line that is still as the site wrote it repeats no key, and is spared the slower reading.
        if line != format.export_line(entry["hash"], **parts):
            _strict.decode(line)
    except (ValueError, RecursionError):
        raise Broken(seq, _("its line is cut short, or is not an entry.")) from None
    return Line(entry, parts)


def read(lines: Iterable[str]) -> tuple[str, Iterator[Line]]:
    """The campaign's id, and its entries one at a time."""
    filled = (line for line in lines if line.strip())
    header = _header(next(filled, ""))
    well_formed = isinstance(header.get("campaign"), str) and type(header.get("version")) is int
    if header.get("format") != format.EXPORT_FORMAT or not well_formed:
        raise NotAnExport(_("This is not a Cubilete ledger: its first line does not say so."))
    if header.get("version") != format.VERSION:
        raise NotAnExport(
            _("This ledger's format is version %(version)s. Upgrade Cubilete to read it.")
            % {"version": header.get("version")}
        )
    return header["campaign"], (_line(seq, line) for seq, line in enumerate(filled, 1))


def receipts_in(lines: Iterable[str]) -> Iterator[Receipt]:
    """An older export, as receipts."""
    return (Receipt(seq, str(line.entry["hash"])) for seq, line in enumerate(read(lines)[1], 1))
