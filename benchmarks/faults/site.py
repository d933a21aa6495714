"""Sets up a throwaway site, and runs the drills on it: `site DATABASE SEED ROUNDS all|short|small-disk`."""

import os
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

import django
from django.core.management import call_command

from benchmarks.postgres import Postgres
from benchmarks.server import Server, forget_settings

WORKERS = 3


def main(database: str, seed: str, rounds: str, which: str) -> None:
    small_disk = which == "small-disk"
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if database == "postgresql" else None
        forget_settings()
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            DATABASE_URL=postgres.url if postgres else "",
            CUBILETE_DATA=stack.enter_context(tempfile.TemporaryDirectory()),
            CUBILETE_POSTS_PER_MINUTE="100000",
        )
        django.setup()
        from benchmarks.faults import drills, hogs
        from benchmarks.faults.crowd import Crowd

        call_command("migrate", verbosity=0)
        if small_disk:
            crowd, chosen = Crowd(Random(seed), size=4), [drills.locked_database, drills.full_disk]
        else:
            crowd = Crowd(Random(seed), size=32)
            chosen = [drills.one_campaign, drills.killed_server, drills.killed_in_a_chain]
            chosen += [hogs.slow_clients, hogs.erased_in_a_backup]
            chosen += [drills.restarted_postgresql] if postgres else []
            chosen += [drills.many_campaigns, drills.killed_worker, drills.backup_in_play] if which == "all" else []
        log = stack.enter_context(tempfile.TemporaryFile("a+"))
        server = stack.enter_context(Server({"CUBILETE_LOCK_WAIT": "2"} if small_disk else {}, WORKERS, log=log))
        rig = drills.Rig(server, postgres, crowd, Random(seed), int(rounds), Path(tempfile.gettempdir()))
        for drill in chosen:
            began = time.monotonic()
            try:
                drill(rig)
                summary = crowd.check()
            except Exception:
                log.seek(0)
                print(f"FAILED {database} {drill.__name__}, seed {seed}. The server's log ends:\n{log.read()[-4000:]}")
                raise
            print(f"ok {database:10} {drill.__name__:20} {time.monotonic() - began:5.1f} s  {summary}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
