from argparse import ArgumentParser

from django.core.management import BaseCommand, CommandError

from games.limits import REASON_LENGTH
from games.management.lookups import campaign_named
from games.services import publishing


class Command(BaseCommand):
    help = "Take a campaign out of the list and away from the public. Its members play on, and its GMs are told."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="CAMPAIGN_SLUG")
        choice = parser.add_mutually_exclusive_group()
        choice.add_argument("--reason", default="", help="what its GMs are told")
        choice.add_argument("--undo", action="store_true", help="let its GMs list it and make it public again")

    def handle(self, *, slug: str, reason: str, undo: bool, **options: object) -> None:
        campaign = campaign_named(slug)
        if undo:
            publishing.undo_take_down(campaign=campaign)
            self.stdout.write("Its GMs can list it and make it public again.")
            return
        if len(reason) > REASON_LENGTH:
            raise CommandError(f"The reason can have {REASON_LENGTH} characters, and has {len(reason)}.")
        publishing.take_down(campaign=campaign, reason=reason)
        self.stdout.write("Taken down. Its members can still play.")
