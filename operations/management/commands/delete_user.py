from argparse import ArgumentParser

from django.core.management import BaseCommand, CommandError

from accounts.management.lookups import user_named
from games.errors import Refusal
from operations.deletion.accounts import campaigns_needing, delete_account
from operations.management.confirmation import add_no_input, confirm


class Command(BaseCommand):
    help = "Delete an account and erase its words for good. Its dice stay, and every ledger still verifies."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument(
            "--hand-over", action="store_true", help="where it is the only GM, make the longest-seated player the GM"
        )
        add_no_input(parser)

    def handle(self, *, username: str, hand_over: bool, interactive: bool, **options: object) -> None:
        user = user_named(username)
        if not hand_over and (slugs := ", ".join(each.slug for each in campaigns_needing(user))):
            raise CommandError(f"{user.username} is the only GM of {slugs}. Pass --hand-over, or delete those first.")
        if interactive:
            confirm(f"The account {user.username} and all that it wrote will be erased.", user.username)
        try:
            delete_account(user=user, hand_over=hand_over)
        except Refusal as refusal:
            raise CommandError(refusal) from None
        self.stdout.write("Deleted.")
