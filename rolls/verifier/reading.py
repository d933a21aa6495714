"""An export's lines, however the file was saved since."""

import codecs
import io
import json
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, NamedTuple

from django.utils.translation import gettext as _

from games.ledger import format

MAX_LINE = 4 * 1024 * 1024


class Receipt(NamedTuple):
    seq: int
    hash: str


class NotAnExport(Exception):
    pass


class Broken(Exception):
    def __init__(self, seq: int, problem: str) -> None:
        super().__init__(_("Entry %(seq)d: %(problem)s") % {"seq": seq, "problem": problem})
        self.seq = seq


def lines_of(file: BinaryIO) -> Iterator[str]:
    """PowerShell's `>` writes UTF-16, and Notepad adds a BOM."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    encoding = "utf-16" if buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
    text = io.TextIOWrapper(buffered, encoding)
    try:
        while line := text.readline(MAX_LINE):
            yield line
    except UnicodeError:
        raise NotAnExport(_("This file is not UTF-8 text. Download the export again, and do not re-save it.")) from None


def _no_floats(text: str) -> None:
    raise ValueError(text)


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key could show a reader one value and the verifier another."""
    if len(result := dict(pairs)) != len(pairs):
        raise ValueError
    return result


_decoder = json.JSONDecoder(parse_float=_no_floats, parse_constant=_no_floats, object_pairs_hook=_no_repeats)


def _object(line: str) -> dict[str, Any] | None:
    try:
        value = _decoder.decode(line)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def read(lines: Iterable[str]) -> tuple[str, Iterator[dict[str, Any]]]:
    """The campaign's id, and its entries one at a time."""
    filled = (line for line in lines if line.strip())
    header = _object(next(filled, ""))
    if not header or header.get("format") != format.EXPORT_FORMAT or not isinstance(header.get("campaign"), str):
        raise NotAnExport(_("This is not a Cubilete ledger: its first line does not say so."))
    if header.get("version") != format.VERSION:
        raise NotAnExport(
            _("This ledger's format is version %(version)s. Upgrade Cubilete to read it.")
            % {"version": header.get("version")}
        )

    def entries() -> Iterator[dict[str, Any]]:
        for seq, line in enumerate(filled, 1):
            entry = _object(line)
            if not entry or entry.keys() != {"hash", "envelope", "body", "text"}:
                raise Broken(seq, _("its line is cut short, or is not an entry."))
            yield entry

    return header["campaign"], entries()


def receipts_in(lines: Iterable[str]) -> Iterator[Receipt]:
    """An older export, as receipts."""
    return (Receipt(seq, str(entry["hash"])) for seq, entry in enumerate(read(lines)[1], 1))
