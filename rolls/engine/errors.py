"""The engine's own refusals. It also raises `Refusal` and `Hidden`, from `games.errors`."""

from games.errors import Refusal
from games.lazy_text import LazyText


class BadCommand(Refusal):
    """One of a command's fields does not fit the sheets or the table. A dialog shows it beside that field."""

    def __init__(self, field: str | None, message: LazyText) -> None:
        super().__init__(message, status=400)
        self.field = field


class Stale(Refusal):
    """The move may still be wanted, by someone who has seen what happened meanwhile."""
