import os
import socket
from argparse import ArgumentParser
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from accounts.models import User
from operations.serving import web
from operations.serving.addresses import bracketed, is_loopback, listen, reached_at
from operations.serving.children import kept_running


class Command(BaseCommand):
    help = "Migrate the database, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="an IP address; 0.0.0.0 is all of this machine's")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1)
        parser.add_argument("--demo", action="store_true", help="create the demo campaigns first")
        parser.add_argument("--allow-demo", action="store_true", help="serve the demo's accounts to other machines")

    def handle(self, *, host: str, port: int, workers: int, demo: bool, allow_demo: bool, **options: object) -> None:
        host = "127.0.0.1" if host == "localhost" else host
        _check_options(host, port, workers)
        # A taken port may mean that the site is running, and then it must not be migrated.
        listen(host, port).close()
        call_command("migrate", verbosity=0)
        if _is_public(host) and not allow_demo:
            _refuse_demo(wanted=demo)
        if demo:
            call_command("demo", stdout=self.stdout)
        addresses = [bracketed(address) for address in reached_at(host)]
        _answer_to([*addresses, socket.gethostname(), f"{socket.gethostname()}.local"])
        urls = [settings.SITE_URL] if settings.GIVEN_URL else [f"http://{address}:{port}" for address in addresses]
        self.stdout.write(f"Cubilete is at {' and '.join(f'{url}/' for url in urls)}")
        self.stdout.flush()
        # Workers must not inherit this process's connections.
        connection.close()
        if hasattr(connection, "close_pool"):
            connection.close_pool()
        with listen(host, port) as listener, kept_running("work", "--child", env={"CUBILETE_URL": urls[0]}):
            web.serve(listener, workers=workers)


def _check_options(host: str, port: int, workers: int) -> None:
    try:
        ip_address(host)
    except ValueError:
        raise CommandError(f"--host takes an IP address, not {host!r}. The site's name goes in CUBILETE_URL.") from None
    if not 1 <= port <= 65535:
        raise CommandError("--port takes a number from 1 to 65535.")
    if workers < 1:
        raise CommandError("--workers takes a number from 1 up.")


def _is_public(host: str) -> bool:
    names = [host, urlsplit(settings.SITE_URL).hostname or "", *settings.EXTRA_HOSTS]
    return bool(settings.ALLAUTH_TRUSTED_PROXY_COUNT) or not all(map(is_loopback, names))


def _refuse_demo(*, wanted: bool) -> None:
    if wanted or User.objects.filter(is_demo=True, is_active=True).exists():
        way_out = "Leave out --demo" if wanted else "Close them with `cubilete demo --close`"
        raise CommandError(
            f"Other machines can reach this site, and the demo's accounts share one password. {way_out}, "
            "or pass --allow-demo."
        )


def _answer_to(hosts: list[str]) -> None:
    # A forked worker keeps these settings, and a spawned one reads the environment again.
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *hosts]
    os.environ["CUBILETE_HOSTS"] = ",".join([*settings.EXTRA_HOSTS, *hosts])
