from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, call_command
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels


class Command(BaseCommand):
    help = "Migrate the database, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1)
        parser.add_argument("--demo", action="store_true", help="play the demo campaigns into being first")

    def handle(self, *, host: str, port: int, workers: int, demo: bool, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        if demo:
            call_command("demo", stdout=self.stdout)
        # Workers must not inherit this process's connections.
        connections.close_all()
        if hasattr(connections["default"], "close_pool"):
            connections["default"].close_pool()
        self.stdout.write(f"Cubilete is at http://{host}:{port}/")
        self.stdout.flush()
        Granian(
            "config.wsgi:application",
            address=host,
            port=port,
            interface=Interfaces.WSGI,
            workers=workers,
            blocking_threads=4,
            respawn_failed_workers=True,
            log_level=LogLevels.warning,
        ).serve()
