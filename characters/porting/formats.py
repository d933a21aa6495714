from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any

from characters.models import Character
from characters.porting.documents import Node
from characters.porting.imported import Imported
from games.lazy_text import LazyText


@dataclass(frozen=True, kw_only=True)
class Importers:
    """How a game system reads other people's files. Each has one, as `characters.<key>.importers.IMPORTERS`."""

    # Each format's name and how to get hold of it, for the import page.
    sources: Sequence[tuple[LazyText, LazyText]]
    # A reader gives nothing for what is not in its format, and raises `Unreadable` for what is but is wrong.
    of_json: Sequence[Callable[[Node], Imported | None]]
    of_text: Sequence[Callable[[str], list[Imported]]] = ()
    # The part of an exported state that means something in another campaign, validated and with every field.
    portable: Callable[[Mapping[str, Any]], dict[str, object]]
    # The numbers as they are played, for the command's output.
    summary: Callable[[Character], dict[str, object]]
    # What changes on an NPC's sheet if it is to be a player's character.
    if_played: Mapping[str, object] = field(default_factory=dict)


@cache
def importers(system: str) -> Importers:
    return import_module(f"characters.{system}.importers").IMPORTERS
