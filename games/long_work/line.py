"""How much long work one web process takes on. Each job that is in line holds one of its threads."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from games.errors import Refusal

AT_ONCE = 2
IN_LINE = 8
IN_LINE_FOR_A_USER = 4

running = threading.Semaphore(AT_ONCE)

_users_in_line: list[int] = []
_lock = threading.Lock()


@contextmanager
def place_in_line(user_id: int) -> Iterator[None]:
    with _lock:
        if _users_in_line.count(user_id) >= IN_LINE_FOR_A_USER:
            message = _("You have %(count)d downloads or checks under way. Try again when one has finished.")
            raise Refusal(message % {"count": IN_LINE_FOR_A_USER}, status=429)
        if len(_users_in_line) >= IN_LINE:
            raise Refusal(_("The site is preparing many downloads just now. Try again in a few minutes."), status=503)
        _users_in_line.append(user_id)
    try:
        yield
    finally:
        with _lock:
            _users_in_line.remove(user_id)
