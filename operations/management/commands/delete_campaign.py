from argparse import ArgumentParser

from django.core.management import BaseCommand

from games.management.lookups import campaign_named
from operations.deletion.campaigns import delete_campaign
from operations.management.confirmation import add_no_input, confirm


class Command(BaseCommand):
    help = "Delete a campaign for good, with its posts, sheets, uploads and ledger."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="CAMPAIGN_SLUG")
        add_no_input(parser)

    def handle(self, *, slug: str, interactive: bool, **options: object) -> None:
        campaign = campaign_named(slug)
        if interactive:
            size = f"{campaign.posts.count():,} posts and {campaign.entries.count():,} ledger entries"
            confirm(f"{campaign.name!r} will be deleted, with its {size}.", slug)
        delete_campaign(campaign=campaign)
        self.stdout.write("Deleted.")
