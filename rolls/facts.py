"""What a roll was made with and against, for the review, which knows no game system."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from django.db.models import Q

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
    """Each system has one, as `rolls.<key>.facts.FINDER`."""

    # Of one of the system's own rolls.
    read: Callable[[Entry], Facts]
    # The traits that the game itself names, by key.
    traits: Mapping[str, LazyText]
    # The rolls of the trait with that key.
    rolled: Callable[[str], Q]


@cache
def fact_finder(system: str) -> FactFinder:
    return import_module(f"rolls.{system}.facts").FINDER


def facts_of(entry: Entry) -> Facts:
    if not (entry.is_roll and entry.data["steps"]):
        return Facts()
    if entry.kind == "free":
        target = entry.input.get("target")
        return Facts(pool=entry.input["expression"], difficulties=() if target is None else (target,))
    return fact_finder(entry.campaign.system).read(entry)
