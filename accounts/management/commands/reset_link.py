from argparse import ArgumentParser

from django.conf import settings
from django.core.management import BaseCommand

from accounts.management.lookups import user_named
from accounts.recovery import reset_path


class Command(BaseCommand):
    help = "Print a link with which a user chooses a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **options: object) -> None:
        self.stdout.write(settings.SITE_URL + reset_path(user_named(username)))
