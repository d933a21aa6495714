"""How much long work one web process takes on, pictures included. Each job in line holds one of its threads."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection
from django.utils.translation import gettext as _

from games.errors import Refusal

AT_ONCE = 2
IN_LINE = 8
IN_LINE_FOR_A_USER = 4
# Visitors to public campaigns all count as this one user, so that no number of them can crowd members out.
VISITORS = 0
IN_LINE_FOR_VISITORS = 2

running = threading.Semaphore(AT_ONCE)
_running_for_visitors = threading.Lock()

_users_in_line: list[int] = []
_lock = threading.Lock()


@contextmanager
def place_in_line(user_id: int) -> Iterator[None]:
    with _lock:
        if _users_in_line.count(user_id) >= IN_LINE_FOR_A_USER:
            message = _("You have %(count)d downloads, checks or pictures under way. Try again when one has finished.")
            raise Refusal(message % {"count": IN_LINE_FOR_A_USER}, status=429)
        has_enough_visitors = user_id == VISITORS and _users_in_line.count(VISITORS) >= IN_LINE_FOR_VISITORS
        if has_enough_visitors or len(_users_in_line) >= IN_LINE:
            raise Refusal(
                _("The site is busy with many downloads and pictures just now. Try again in a few minutes."), status=503
            )
        _users_in_line.append(user_id)
    try:
        give_connection_back()
        yield
    finally:
        with _lock:
            _users_in_line.remove(user_id)


@contextmanager
def turn_of(user_id: int) -> Iterator[None]:
    """Visitors run one job at a time, which always leaves a member room to run another."""
    with _running_for_visitors if user_id == VISITORS else nullcontext(), running:
        yield


def give_connection_back() -> None:
    """PostgreSQL's pool has no connection to spare for a thread that only waits."""
    if not connection.in_atomic_block:
        connection.close_if_unusable_or_obsolete()
