"""A condition is something that a character has for a while. `rolls.engine.conditions` gives and ends them."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, Field, JsonValue

from characters.bonuses import KEY, MAX_BONUSES, Bonus, Source
from games.lazy_text import LazyText

MAX_ROUNDS = 99


class Until(StrEnum):
    TURN_START = "turn_start"
    TURN_END = "turn_end"
    ROUNDS = "rounds"
    FIGHT = "fight"
    SCENE = "scene"
    GM = "gm"


ENDS: dict[str, LazyText] = {
    Until.TURN_START: _("Until their next turn"),
    Until.TURN_END: _("Until the end of their next turn"),
    Until.ROUNDS: _("For some rounds"),
    Until.FIGHT: _("Until the fight ends"),
    Until.SCENE: _("Until the scene is closed"),
    Until.GM: _("Until the GM ends it"),
}


class Condition(BaseModel):
    # One of the system's own, or an id whose name is in `Character.condition_names`.
    key: str = Field(pattern=KEY)
    # Besides those that the system gives its own.
    bonuses: list[Bonus] = Field([], max_length=MAX_BONUSES)
    until: Until = Until.GM
    # The round in which it ends, and the scene in which it began.
    round: int | None = None
    scene: int | None = None
    # The first roll that it adds to uses it up.
    once: bool = False

    def is_left_behind(self, scenes_left: Collection[int | None]) -> bool:
        return self.until is not Until.GM and self.scene in scenes_left

    def stored(self) -> dict[str, JsonValue]:
        return self.model_dump(mode="json", exclude_defaults=True)


class StockCondition(NamedTuple):
    name: LazyText
    bonuses: Sequence[Bonus] = ()
    # The keys of the others that it amounts to. Each counts once, however it is had.
    implies: Sequence[str] = ()
    until: Until = Until.GM
    # Its bearer may end it, as by standing up.
    is_voluntary: bool = False


def sources_of(
    conditions: Sequence[Condition], stock: Mapping[str, StockCondition], names: Mapping[str, str]
) -> list[Source]:
    bonuses: dict[str, list[Bonus]] = {}
    for condition in conditions:
        implied = stock[condition.key].implies if condition.key in stock else ()
        for key in (condition.key, *implied):
            bonuses.setdefault(key, list(stock[key].bonuses) if key in stock else [])
        bonuses[condition.key] += condition.bonuses
    sources = []
    for key, its_own in bonuses.items():
        if key in stock:
            sources.append(Source(key, stock[key].name, its_own))
        else:
            sources.append(Source(key, names.get(key, "…"), its_own, is_typed=True))
    return sources
