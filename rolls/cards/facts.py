"""What a roll was made with and against, for the review, which knows no game system."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from django.db.models import Q

from games.audience import NOTHING
from games.lazy_text import LazyText
from games.models import Entry


@dataclass(frozen=True, kw_only=True)
class Facts:
    """Each is read from the stored entry alone, and is empty where it does not apply."""

    traits: tuple[str, ...] = ()
    weapon: str = ""
    targets: tuple[str, ...] = ()
    pool: str = ""
    difficulties: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class FactFinder:
    # Of one of the system's own rolls.
    read: Callable[[Entry], Facts]
    # The traits that the game itself names, by key.
    traits: Mapping[str, LazyText]
    # The rolls of the trait with that key.
    rolled: Callable[[str], Q]


# For a system with no rolls of its own.
NO_FACTS = FactFinder(read=lambda roll: Facts(), traits={}, rolled=lambda key: NOTHING)
