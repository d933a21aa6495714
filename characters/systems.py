from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any

from pydantic import JsonValue

from characters.bonus_forms import Targets
from characters.conditions import StockCondition
from characters.models import Character
from characters.profiles import AnyProfile
from characters.sections import Section, SheetForm
from characters.sheets import BaseSheet
from games.lazy_text import LazyText


@dataclass(frozen=True, kw_only=True)
class SheetSystem:
    """What `characters` needs of a game system. Each has one, as `characters.<key>.system.SYSTEM`."""

    sheet: type[BaseSheet]
    # Every field of the live state, with the value that it has until it is set.
    defaults: Mapping[str, JsonValue]
    profile: Callable[[Character], AnyProfile]
    sections: Sequence[Section]
    quick_npc: type[SheetForm]
    # What a new character is dealt. A player's import cannot bring its own.
    allowance: Callable[[Character], Mapping[str, JsonValue]] = lambda character: {}
    # Whether attacks are rolled against numbers of the target's, which a GM may keep secret.
    has_defences: bool = False
    # What shows at a table, and that in words.
    shown: Callable[[Character], dict[str, JsonValue]]
    tags: Callable[[Mapping[str, Any]], list[str]]
    # State that is on or off, and state that only says that a roll or a ruling is due.
    conditions: Collection[str]
    reminders: Collection[str]
    # The conditions that put a character out of action.
    fallen: Collection[str]
    # State whose value is another character's id.
    references: Collection[str] = ()
    # What a bonus can add to on a given sheet, under headings.
    bonus_targets: Callable[[Any], Targets]
    # By target, how a bonus reads if its number is not added to anything.
    bonus_phrases: Mapping[str, LazyText] = field(default_factory=dict)
    stock_conditions: Mapping[str, StockCondition]
    # The words for fields and for their values.
    vocabulary: Mapping[str, LazyText]


@cache
def sheet_system(key: str) -> SheetSystem:
    return import_module(f"characters.{key}.system").SYSTEM
