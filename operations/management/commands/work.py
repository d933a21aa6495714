import os
from argparse import ArgumentParser
from contextlib import suppress

from django.core.management import BaseCommand

from games.ledger.erasure import scrub_files
from operations.serving.worker import chores, work


class Command(BaseCommand):
    help = "Meet deadlines, make the automatic steps that are left, and send notices. `serve` runs one of these itself."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--once", action="store_true", help="do what is due, and end")
        parser.add_argument("--child", action="store_true", help="end when the parent process has gone")

    def handle(self, *, once: bool, child: bool, **options: object) -> None:
        if once:
            for chore in [*chores(), scrub_files]:
                chore()
            return
        parent = os.getppid()
        with suppress(KeyboardInterrupt):
            work(going_on=lambda: not child or os.getppid() == parent)
