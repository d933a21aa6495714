"""What the site does when nobody is asking: deadlines, steps left to make, notices, and clearing erased words."""

import logging
import threading
from collections.abc import Callable

from django.db import Error, close_old_connections, connections

from games.ledger.erasure import scrub_files
from notifications import channels
from rolls.pace import deadlines
from rolls.pace.catching_up import catch_up

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 2
SECONDS_BETWEEN_SCRUBS = 30


def keep_pace() -> None:
    deadlines.beat()
    catch_up()


def chores() -> list[Callable[[], object]]:
    return [keep_pace, *channels.passes()]


def work(*, going_on: Callable[[], bool]) -> None:
    """Each chore has its own thread, so that a slow channel delays no turn and no other channel."""
    stop = threading.Event()
    for chore in chores():
        threading.Thread(target=_repeat, args=[chore, PAUSE_SECONDS, stop], daemon=True).start()
    threading.Thread(target=_repeat, args=[scrub_files, SECONDS_BETWEEN_SCRUBS, stop], daemon=True).start()
    while going_on():
        stop.wait(PAUSE_SECONDS)
    stop.set()


def _repeat(chore: Callable[[], object], pause: float, stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            chore()
        except Error as error:
            logger.error("The database failed, and the worker will try again: %s", error)
            connections.close_all()
        except Exception:
            logger.exception("The worker failed, and will try again.")
        # On PostgreSQL this gives the connection back to the pool.
        close_old_connections()
        stop.wait(pause)
