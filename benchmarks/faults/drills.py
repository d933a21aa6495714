"""Each drill is followed by `Crowd.check`."""

import errno
import os
import signal
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from random import Random

from django.conf import settings
from django.db import transaction
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from PIL import Image as Pillow

from benchmarks.faults.chains import BAND, Siege
from benchmarks.faults.crowd import TRAIT_ROLL, Crowd, Player
from benchmarks.postgres import Postgres
from benchmarks.server import MANAGE, Failure, Response, Server, Visitor, expect
from games.ledger.draft import new_nonce
from games.locking import lock_campaign
from games.models import Image

TYPED = "Salto desde el campanario"


@dataclass
class Rig:
    server: Server
    postgres: Postgres | None
    crowd: Crowd
    random: Random
    rounds: int
    folder: Path

    @contextmanager
    def playing(self) -> Iterator[None]:
        """After the faults, play must go on by itself."""
        with self.crowd.playing(self.crowd.mixed, self.server.port, faults=True):
            yield
            self.crowd.wait_for(5)

    def moments(self) -> Iterator[None]:
        for _ in range(self.rounds):
            yield self.crowd.wait_for(self.random.randint(5, 30))


def one_campaign(rig: Rig) -> None:
    with rig.crowd.playing(rig.crowd.together, rig.server.port):
        rig.crowd.wait_for(32 * rig.rounds)


def many_campaigns(rig: Rig) -> None:
    with rig.crowd.playing(rig.crowd.apart, rig.server.port):
        rig.crowd.wait_for(32 * rig.rounds)


def killed_server(rig: Rig) -> None:
    with rig.playing():
        for _ in rig.moments():
            rig.server.kill()
            rig.server.start()


def killed_worker(rig: Rig) -> None:
    """Once: the server takes a worker that dies twice in a few seconds for a crash loop."""
    with rig.playing():
        rig.crowd.wait_for(rig.random.randint(5, 30))
        victim = rig.random.choice(workers := rig.server.web_pids())
        os.kill(victim, signal.SIGKILL)
        while len(set(rig.server.web_pids()) - {victim}) < len(workers):
            rig.crowd.wait_for(1)


def killed_in_a_chain(rig: Rig) -> None:
    """The whole server while a move's own steps are being made, and then the background worker that took them up."""
    for _ in range(rig.rounds):
        siege = Siege()
        with ThreadPoolExecutor(1) as pool:
            pool.submit(siege.attack, rig.server.port)
            siege.wait_for(rig.random.randint(2, 8))
            rig.server.kill()
        left_at = siege.attacks
        rig.server.start()
        siege.wait_for(left_at + rig.random.randint(1, 8))
        os.kill(rig.server.background_pid(), signal.SIGKILL)
        expect(siege.attacks < BAND, "The chain had ended before the faults struck.")
        # With a second one beside the one that the server starts again.
        with subprocess.Popen([*MANAGE, "work"]) as another:
            try:
                siege.check()
            finally:
                another.kill()


def restarted_postgresql(rig: Rig) -> None:
    workers = rig.server.pids()
    with rig.playing():
        for _ in rig.moments():
            rig.postgres.stop()
            rig.postgres.start()
    expect(rig.server.pids() == workers, "The workers did not outlive the database.")


def backup_in_play(rig: Rig) -> None:
    """`restore` fails unless the rows fit together and every campaign verifies."""
    file = str(rig.folder / "backup.zip")
    with rig.crowd.playing(rig.crowd.mixed[:4], rig.server.port):
        subprocess.run([*MANAGE, "backup", file], check=True, stdout=subprocess.DEVNULL)
    elsewhere = os.environ | {"CUBILETE_DATA": str(rig.folder / "restored"), "DATABASE_URL": ""}
    subprocess.run([*MANAGE, "restore", file], env=elsewhere, check=True, stdout=subprocess.DEVNULL)


def locked_database(rig: Rig) -> None:
    player = rig.crowd.together[0]
    with closing(Visitor(rig.server.port, player.session)) as visitor:
        with transaction.atomic():
            lock_campaign(player.seat.campaign)
            fields = _roll_until_refused(player, visitor, tries=1)
        player.note(fields["nonce"], player.send(visitor, "swade.trait", fields))


def full_disk(rig: Rig) -> None:
    player = rig.crowd.together[0]
    with closing(Visitor(rig.server.port, player.session)) as visitor:
        with _filled(rig.folder):
            upload = _upload(player, visitor)
            expect(upload.status == 503, f"An upload was answered with {upload.status}.")
            expect(visitor.get("/health/").status == 503, "The health URL did not notice.")
            fields = _roll_until_refused(player, visitor, tries=200)
        expect(not Image.objects.exists(), "An image was recorded without its file.")
        player.note(fields["nonce"], player.send(visitor, "swade.trait", fields))
        expect(_upload(player, visitor).status == 200, "Uploads did not recover.")
        expect(visitor.get("/health/").status == 200, "The health URL did not recover.")
    expect(len(list(settings.MEDIA_ROOT.glob("*/*"))) == 1, "The refused upload left a file behind.")


def _roll_until_refused(player: Player, visitor: Visitor, tries: int) -> dict[str, str]:
    """A database has room for a few rows in the pages that it already holds."""
    for _ in range(tries):
        fields = TRAIT_ROLL | {"nonce": new_nonce(), "reason": TYPED}
        response = player.send(visitor, "swade.trait", fields)
        if response.status != 503:
            player.note(fields["nonce"], response)
            continue
        page = player.send(visitor, "swade.trait", fields, live=False)
        expect(page.status == 503, f"Without JavaScript the answer was {page.status}.")
        expect(f">{TYPED}</textarea>" in page.text and fields["nonce"] in page.text, "The page lost what was typed.")
        return fields
    raise Failure("No roll was refused.")


@contextmanager
def _filled(folder: Path) -> Iterator[None]:
    ballast = folder / "ballast"
    try:
        with ballast.open("wb", buffering=0) as file:
            while True:
                file.write(bytes(1 << 20))
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
    try:
        yield
    finally:
        ballast.unlink()


def _upload(player: Player, visitor: Visitor) -> Response:
    picture = BytesIO()
    Pillow.new("RGB", (64, 64), "teal").save(picture, "PNG")
    picture.seek(0)
    picture.name = "mapa.png"
    url, body = f"{player.seat.campaign.get_absolute_url()}images/", encode_multipart(BOUNDARY, {"image": picture})
    return visitor.send("POST", url, body, {"Content-Type": MULTIPART_CONTENT})
