import logging
import os
import time
from argparse import ArgumentParser
from contextlib import suppress

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error, connections

from notifications.mail.channel import Mail
from notifications.queue import run_pass

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 3


class Command(BaseCommand):
    help = "Send the mail that is due. What the mail server does not take stays queued."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--watch", action="store_true", help="keep sending until the parent process has gone")

    def handle(self, *, watch: bool, **options: object) -> None:
        if not settings.MAIL_ENABLED:
            raise CommandError("This site sends no mail: EMAIL_URL is not set.")
        if watch:
            with suppress(KeyboardInterrupt):
                _watch()
            return
        outcomes = run_pass(Mail())
        self.stdout.write(f"{outcomes['sent']} sent, {outcomes['postponed']} postponed.")


def _watch() -> None:
    parent = os.getppid()
    while os.getppid() == parent:
        try:
            run_pass(Mail())
        except Error as error:
            logger.error("The database failed, and mail waits: %s", error)
            connections.close_all()
        time.sleep(PAUSE_SECONDS)
