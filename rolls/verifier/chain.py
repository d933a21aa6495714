"""Each entry against the one before it, its own hashes and its seat's commitment."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from games.ledger import format
from games.ledger.format import digest
from games.ledger.shapes import Body
from rolls.verifier.reading import Broken, Line, Receipt, read
from rolls.verifier.steps import Spool, check_steps


@dataclass
class Report:
    campaign: str
    entries: int = 0
    verified: int = 0
    erased: int = 0
    unopened: Counter[str] = field(default_factory=Counter)
    last_hash: str = format.NO_PREVIOUS

    @property
    def hidden(self) -> int:
        return self.unopened.total()

    @property
    def last_receipt(self) -> str:
        return f"{self.entries}:{self.last_hash}"


def verify(lines: Iterable[str], receipts: Iterable[Receipt] = ()) -> Report:
    """Raises `Broken` at the first bad entry, or `NotAnExport`. The receipts come in order, and are streamed too."""
    campaign, entries = read(lines)
    held = iter(receipts)
    receipt = next(held, None)
    with Spool() as spool:
        walk = _Walk(Report(campaign), spool)
        for seq, line in enumerate(entries, 1):
            try:
                walk.check(seq, line)
            except (KeyError, TypeError, ValueError, AttributeError, IndexError, RecursionError):
                raise Broken(seq, _("it does not have the shape of an entry.")) from None
            while receipt and receipt.seq == seq:
                if receipt.hash != line.entry["hash"]:
                    raise Broken(seq, _("it is not the entry that the receipt or the older export holds."))
                receipt = next(held, None)
    if walk.wordless:
        raise Broken(min(walk.wordless), _("its text is missing, and no erasure lists it."))
    if receipt:
        problem = _("it is missing: the ledger ends before the receipt or the older export does.")
        raise Broken(walk.report.entries + 1, problem)
    if not walk.report.entries:
        raise Broken(1, _("it is missing: the file has no entries."))
    return walk.report


class _Walk:
    def __init__(self, report: Report, spool: Spool) -> None:
        self.report, self.spool = report, spool
        self.commitments: dict[str, str] = {}
        self.wordless: set[int] = set()

    def check(self, seq: int, line: Line) -> None:
        entry, canon = line
        envelope, body, text, report = entry["envelope"], entry["body"], entry["text"], self.report
        if type(envelope["seq"]) is not int:
            raise TypeError
        if envelope["seq"] != seq:
            raise Broken(
                seq,
                _("entry %(found)s stands in its place: a line is missing, doubled or moved.")
                % {"found": envelope["seq"]},
            )
        if digest("envelope", canon["envelope"]) != entry["hash"]:
            raise Broken(seq, _("its envelope does not match its hash."))
        if envelope["v"] != format.VERSION or envelope["campaign"] != report.campaign:
            raise Broken(seq, _("it belongs to another campaign or format."))
        if envelope["prev"] != report.last_hash:
            raise Broken(seq, _("it does not follow from the entry before it."))
        if text is not None and digest("text", canon["text"]) != envelope["text"]:
            raise Broken(seq, _("its reason or names have been altered."))
        if body is not None and digest("body", canon["body"]) != envelope["body"]:
            raise Broken(seq, _("its body has been altered."))
        if body is None:
            report.unopened[envelope["seat"]] += 1
        else:
            self._check_body(seq, envelope, body)
            report.verified += 1
            if text is None:
                self.wordless.add(seq)
        self.spool.add(canon["body"])
        self.commitments[envelope["seat"]] = envelope["next_seed"]
        report.entries, report.last_hash = seq, entry["hash"]

    def _check_body(self, seq: int, envelope: dict[str, Any], body: Body) -> None:
        if digest("seed", body["seed"]) != self.commitments.get(envelope["seat"]):
            # A seat's first entry and a restore bring a fresh seed, so they may draw nothing from it.
            fresh = envelope["seat"] not in self.commitments or body["kind"] == "restore"
            if not fresh or body["steps"]:
                raise Broken(seq, _("its seed is not the one that its seat had committed to."))
        if not format.NONCE.fullmatch(body["nonce"]):
            raise ValueError
        check_steps(seq, body, self.spool)
        if body["kind"] == "erasure":
            erased = self.wordless.intersection(body["erases"])
            self.wordless -= erased
            self.report.erased += len(erased)
