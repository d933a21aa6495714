from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import timezone, translation

from accounts.models import User
from games.management.files import add_output, check_output
from games.management.lookups import add_reader_option, reader_named
from operations.archive.book import Book
from operations.archive.zipping import File, zipped


class Command(BaseCommand):
    help = "Write a campaign as one ZIP: a book of its scenes, its sheets and its ledger."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="CAMPAIGN_SLUG")
        add_output(parser)
        add_reader_option(parser)

    def handle(self, *, slug: str, file: Path, overwrite: bool, username: str | None, **options: object) -> None:
        reader = reader_named(slug, username)
        check_output(file, overwrite=overwrite)
        user = reader.seat.user or User(time_zone=settings.TIME_ZONE)
        with translation.override(user.usual_language), timezone.override(user.time_zone):
            try:
                _write(file, zipped(self._with_progress(Book(reader).files())))
            except OSError as error:
                raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {file}.")

    def _with_progress(self, files: Iterable[File]) -> Iterator[File]:
        if not self.stderr.isatty():
            yield from files
            return
        for count, (path, pieces) in enumerate(files, 1):
            self.stderr.write(f"\r{count:>6,} {path:<70.70}", style_func=str, ending="")
            self.stderr.flush()
            yield path, pieces
        self.stderr.write("")


def _write(file: Path, chunks: Iterable[bytes]) -> None:
    """Whole or not at all: an interrupted export leaves an older file as it was."""
    with TemporaryDirectory(dir=file.parent) as folder:
        partial = Path(folder, "archive.zip")
        with partial.open("wb") as stream:
            stream.writelines(chunks)
        partial.replace(file)
