"""A sheet for any game: free text, saved rolls and counters."""

import re
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, BaseModel, Field, JsonValue

from characters.conditions import Condition
from characters.saved_rolls import SavedRoll
from characters.sheets import MAX_ROWS, BaseSheet, Prose, SheetItem
from rules.errors import RuleError
from rules.limits import MAX_NUMBER
from rules.notation import parse_free, parse_number
from rules.notation.reading import within

Count = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
COUNTER_FIELD = re.compile(r"counters\.[0-9a-f-]{36}")


def parse_initiative(text: str) -> str:
    """Dice to roll or a fixed number, as it is stored."""
    if not text:
        return ""
    try:
        number = parse_number(text)
    except RuleError:
        return str(parse_free(text).plus(0))
    return str(within(number, -MAX_NUMBER, MAX_NUMBER))


Initiative = Annotated[str, AfterValidator(parse_initiative)]


class Counter(SheetItem):
    start: Count = 0
    maximum: Count | None = None
    # Everyone in a scene sees its value.
    shown: bool = False

    @property
    def field(self) -> str:
        """Each is a field of the state by itself, so that an entry about one tells nothing of the others."""
        return f"counters.{self.id}"


class Sheet(BaseSheet):
    WORDS: ClassVar[set[str]] = {"text"}

    text: Prose = ""
    actions: list[SavedRoll] = Field([], max_length=MAX_ROWS)
    counters: list[Counter] = Field([], max_length=MAX_ROWS)
    initiative: Initiative = ""

    @classmethod
    def blank(cls) -> Self:
        return cls()

    def starting_state(self) -> dict[str, JsonValue]:
        return {counter.field: counter.start for counter in self.counters}


class State(BaseModel):
    """Besides the counters."""

    out_of_action: bool = False
    dead: bool = False
    conditions: list[Condition] = []
