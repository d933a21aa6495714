import heapq
import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from pathlib import Path

from django.core.management import BaseCommand, CommandError
from django.utils import translation

from games.management.progress import with_progress
from rolls.verifier import Broken, NotAnExport, Receipt, lines_of, receipts_in, verify


def receipt(text: str) -> Receipt:
    if not (match := re.fullmatch(r"([1-9][0-9]{0,9}) ?: ?([0-9a-f]{64})", text.strip().lower())):
        raise ArgumentTypeError("a receipt is SEQ:HASH, with all 64 digits of the hash")
    return Receipt(int(match[1]), match[2])


class Command(BaseCommand):
    help = "Check a ledger export. It needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--receipt", type=receipt, action="append", default=[], metavar="SEQ:HASH")
        parser.add_argument("--since", type=Path, metavar="OLDER_FILE", help="an older export, which this must extend")

    def handle(self, *, file: Path, receipt: list[Receipt], since: Path | None, **options: object) -> None:
        try:
            with translation.override("en"):
                receipts = heapq.merge(sorted(receipt), self._receipts_in(since) if since else ())
                with file.open("rb", buffering=0) as export:
                    report = verify(with_progress(lines_of(export), self.stderr), receipts)
        except OSError as error:
            raise CommandError(f"Cannot read {error.filename}: {error.strerror}.") from None
        except (Broken, NotAnExport) as error:
            raise CommandError(error) from None
        unopened = report.unopened.total()
        self.stdout.write(
            f"{report.entries} entries: {report.verified} verified, {unopened} unopened, {report.erased} erased."
        )
        for seat, count in report.unopened.most_common():
            self.stdout.write(f"  seat {seat}: {count} unopened")
        self.stdout.write(f"Last receipt: {report.last_receipt}")

    def _receipts_in(self, older: Path) -> Iterator[Receipt]:
        try:
            with older.open("rb", buffering=0) as export:
                yield from receipts_in(lines_of(export))
        except (Broken, NotAnExport) as error:
            raise CommandError(f"{older}: {error}") from None
