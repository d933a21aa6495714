from django.utils.text import Truncator

from games.errors import Refusal
from games.lazy_text import LazyText


class Unreadable(Refusal):
    """A file or a text that gives no character, and why."""

    def __init__(self, message: LazyText) -> None:
        super().__init__(message, status=422)


def excerpt(value: object) -> str:
    """Enough of a value to find it by, for a message."""
    return Truncator(" ".join(str(value)[:200].split())).chars(60)
