from argparse import ArgumentParser

from django.core.management import BaseCommand

from games.ledger.export import export_lines
from games.management.lookups import add_reader_option, reader_named
from games.management.progress import with_progress


class Command(BaseCommand):
    help = "Print a campaign's ledger as JSON Lines."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="CAMPAIGN_SLUG")
        add_reader_option(parser)

    def handle(self, *, slug: str, username: str | None, **options: object) -> None:
        reader = reader_named(slug, username)
        if hasattr(self.stdout, "reconfigure"):
            # The format is UTF-8, whatever the terminal's encoding.
            self.stdout.reconfigure(encoding="utf-8")
        for line in with_progress(export_lines(reader), self.stderr):
            self.stdout.write(line)
