"""Drills in which something holds on to the site. Others must be answered while it still does."""

import os
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

from django.conf import settings
from django.db import connection

from benchmarks.faults.crowd import TRAIT_ROLL, Player, sign_in
from benchmarks.faults.drills import Rig
from benchmarks.nuisances import heavy_exports, stalled_clients
from benchmarks.server import MANAGE, PATIENCE, Visitor, expect
from games.ledger.draft import new_nonce
from games.locking import locked
from games.models import Post, Seat
from games.reading.erasing import PostWords
from games.services.images import store_image
from games.services.posting import Recipients, write_post

# More than the kernel's buffers hold.
PICTURE_BYTES = 8_000_000
REGRETTED = "Lo que nunca debí escribir"


def slow_clients(rig: Rig) -> None:
    hog, player = rig.crowd.together[:2]
    campaign = hog.seat.campaign
    picture = store_image(seat=hog.seat, content=rig.random.randbytes(PICTURE_BYTES)).get_absolute_url()
    for _ in range(settings.ROWS_OF_SHORT_WORK):
        _write(hog, f"![]({picture})")
    url, port, rows = campaign.get_absolute_url(), rig.server.port, campaign.entries.count()
    with (
        stalled_clients(port, hog.session, upload=f"{url}images/", download=picture),
        heavy_exports(port, sign_in(_gm_of(hog).user), url) as exports,
        closing(Visitor(port, player.session)) as visitor,
    ):
        expect(visitor.get("/health/").status == 200, "The health URL did not answer.")
        expect(visitor.get(player.scene.get_absolute_url()).status == 200, "The scene was not served.")
        _roll(player, visitor)
        answers = [export.result() for export in exports]
    expect({answer.status for answer in answers} == {200}, "An export was refused.")
    for archive, table in (answers[:2], answers[2:]):
        expect(ZipFile(BytesIO(archive.body)).read("ledger.jsonl").count(b"\n") > rows, "An archive is not whole.")
        expect(table.body.count(b"\r\n") > rows, "A CSV file is not whole.")


def erased_in_a_backup(rig: Rig) -> None:
    """The backup is stopped with its snapshot open, as a long one would be."""
    player, gm = rig.crowd.together[0], _gm_of(rig.crowd.together[0])
    post = _write(player, REGRETTED)
    file = rig.folder / "while-erasing.zip"
    with subprocess.Popen([*MANAGE, "backup", file], stdout=subprocess.DEVNULL) as backup:
        _wait_until(lambda: any(draft.stat().st_size for draft in rig.folder.glob(f".{file.name}.*")))
        os.kill(backup.pid, signal.SIGSTOP)
        try:
            expect(not file.exists(), "The backup had ended before it could be stopped.")
            with closing(Visitor(rig.server.port, sign_in(gm.user))) as visitor:
                # An erasure that waited for the backup would take all of the time that a lock is given.
                visitor.connection.timeout = settings.LOCK_WAIT / 2
                fields = {"nonce": new_nonce(), "seen": PostWords(post).fingerprint}
                visitor.post(f"{post.get_absolute_url()}erase/", fields)
            expect(not Post.objects.filter(story=REGRETTED).exists(), "The post was not erased.")
            with closing(Visitor(rig.server.port, player.session)) as visitor:
                _roll(player, visitor)
        finally:
            os.kill(backup.pid, signal.SIGCONT)
    expect(backup.returncode == 0, "The backup failed.")
    if connection.vendor == "sqlite":
        _wait_until(lambda: not _is_on_disk(REGRETTED))


def _is_on_disk(words: str) -> bool:
    # In another process, since closing the database's file in this one would drop SQLite's locks on it.
    search = ["grep", "--quiet", "--fixed-strings", words, *settings.DATA.glob("cubilete.sqlite3*")]
    return subprocess.run(search).returncode == 0


def _wait_until(holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not holds():
        expect(time.monotonic() < deadline, "What the drill waits for did not happen.")
        time.sleep(0.002)


def _gm_of(player: Player) -> Seat:
    return player.seat.campaign.seats.get(role=Seat.Role.GM)


def _write(player: Player, story: str) -> Post:
    with locked(player.seat) as seat:
        speaker = player.character.speaker
        return write_post(
            seat=seat, scene=player.scene, speaker=speaker, recipients=Recipients(), story=story, notes=""
        )


def _roll(player: Player, visitor: Visitor) -> None:
    fields = TRAIT_ROLL | {"nonce": new_nonce()}
    player.note(fields["nonce"], player.send(visitor, "swade.trait", fields))
