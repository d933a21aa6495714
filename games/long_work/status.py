"""How far a user's job has got. It is in the shared cache, since the page may ask another process."""

import time
from hashlib import sha256

from django.core.cache import cache

from games.long_work.line import give_connection_back

WAITING = -1
SECONDS_BETWEEN_REPORTS = 1
# Long enough for any wait in line. It matters only if the process is killed.
SECONDS_KEPT = 3600


class Status:
    def __init__(self, user_id: int, path: str) -> None:
        self._key = f"progress:{user_id}:{sha256(path.encode()).hexdigest()}"
        self._reported_at = 0.0

    def percent(self) -> int | None:
        return cache.get(self._key)

    def set(self, percent: int) -> None:
        cache.set(self._key, percent, SECONDS_KEPT)
        self._reported_at = time.monotonic()
        give_connection_back()

    def report(self, percent: int) -> None:
        if time.monotonic() - self._reported_at >= SECONDS_BETWEEN_REPORTS:
            self.set(percent)

    def clear(self) -> None:
        cache.delete(self._key)
