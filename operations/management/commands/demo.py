import secrets
from argparse import ArgumentParser

from django.core.management import BaseCommand, CommandError, call_command
from django.db import transaction
from django.utils import translation

from accounts.models import User
from games.models import Campaign
from operations.demo import salvaje, vampiro
from operations.program import program

USERNAMES = ("directora", "ana", "bruno")


class Command(BaseCommand):
    help = "Create the demo campaigns. Running it again changes nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--password", help="for the three accounts; random by default")
        parser.add_argument("--close", action="store_true", help="instead, stop its accounts from signing in")

    def handle(self, *, password: str | None, close: bool, **options: object) -> None:
        call_command("migrate", verbosity=0)
        if close:
            closed = User.objects.filter(is_demo=True).update(is_active=False)
            self.stdout.write(f"Demo accounts closed: {closed}.")
            return
        stories = [story for story in (salvaje, vampiro) if not Campaign.objects.filter(slug=story.SLUG).exists()]
        with transaction.atomic(), translation.override("es"):
            users = self._users(password or secrets.token_hex(5)) if stories else {}
            for story in stories:
                story.play(users)
        if not stories:
            self.stdout.write(f"The demo is already there. For a new password: {program()} changepassword ana")

    def _users(self, password: str) -> dict[str, User]:
        users = {user.username_key: user for user in User.objects.filter(username_key__in=USERNAMES)}
        if taken := [name for name, user in users.items() if not user.is_demo]:
            raise CommandError(f"The demo needs the username {taken[0]!r}, which belongs to someone.")
        if missing := [name for name in USERNAMES if name not in users]:
            for name in missing:
                users[name] = User.objects.create_user(name, password=password, is_demo=True)
            self.stdout.write(f"Demo accounts: {', '.join(missing)}. Password: {password}")
        return users
