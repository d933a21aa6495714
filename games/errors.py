from games.lazy_text import LazyText


class Refusal(Exception):
    """Something that cannot be done, with the reason in the user's language. Nothing was stored."""

    def __init__(self, message: LazyText, *, status: int = 409) -> None:
        super().__init__(str(message))
        self.status = status


class Hidden(Exception):
    """What was asked for does not exist, or is not for this seat to know of. A page answers both alike."""
