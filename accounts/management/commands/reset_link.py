from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from accounts.models import User
from accounts.recovery import reset_path


class Command(BaseCommand):
    help = "Print a link with which a user chooses a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **options: Any) -> None:
        user = User.objects.filter(username__iexact=username).first()
        if not user:
            raise CommandError(f"There is no user called {username!r}.")
        self.stdout.write(settings.SITE_URL + reset_path(user))
