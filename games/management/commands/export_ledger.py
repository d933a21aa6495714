from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.audience import Reader
from games.ledger.export import export_lines
from games.management.lookups import campaign_named
from games.management.progress import with_progress


class Command(BaseCommand):
    help = "Print a campaign's ledger as JSON Lines."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="CAMPAIGN_SLUG")
        parser.add_argument("--as", dest="username", help="only what this member may see; the GM's view by default")

    def handle(self, *, slug: str, username: str | None, **options: Any) -> None:
        campaign = campaign_named(slug)
        visible = None
        if username:
            seat = campaign.seats.filter(user__username__iexact=username, closed_at=None).first()
            if not seat:
                raise CommandError(f"{username!r} has no seat in {slug}.")
            visible = Reader(seat).entries()
        if hasattr(self.stdout, "reconfigure"):
            # The format is UTF-8, whatever the terminal's encoding.
            self.stdout.reconfigure(encoding="utf-8")
        for line in with_progress(export_lines(campaign, visible), self.stderr):
            self.stdout.write(line)
