from collections.abc import Sequence
from typing import NamedTuple

from characters.other.sheet import Counter, Sheet, State
from characters.profiles import BaseProfile
from characters.saved_rolls import SavedRoll


class Reading(NamedTuple):
    counter: Counter
    value: int

    def __str__(self) -> str:
        maximum = "" if self.counter.maximum is None else f"/{self.counter.maximum}"
        return f"{self.counter.name} {self.value}{maximum}"


class Profile(BaseProfile[Sheet, State]):
    system_key = "other"
    sheet_model = Sheet
    state_model = State

    @property
    def saved_dice(self) -> Sequence[SavedRoll]:
        return self.sheet.actions

    @property
    def counters(self) -> list[Reading]:
        return [Reading(each, self.character.state.get(each.field, each.start)) for each in self.sheet.counters]

    @property
    def is_down(self) -> bool:
        return self.state.out_of_action or self.state.dead
