"""The parts of an entry's body and text, as docs/ledger.md gives them. Pure: the verifier shares it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NotRequired, TypedDict

from pydantic import BaseModel, JsonValue


class Use(TypedDict):
    """The value at the path `input` was copied from the path `result` of an earlier entry's step."""

    seq: int
    step: int
    result: str
    input: str


class Faces(TypedDict):
    dice: list[list[int]]
    slots: list[str]


class Step(Faces):
    action: str
    # Their shapes are the action's.
    input: Mapping[str, object]
    result: Mapping[str, object]
    reused: NotRequired[list[int]]
    uses: NotRequired[list[Use]]


StoredEffect = TypedDict("StoredEffect", {"character": str, "field": str, "from": JsonValue, "to": JsonValue})


@dataclass(frozen=True)
class Effect:
    """A change to one field of a character's sheet or state."""

    character: str
    field: str
    before: JsonValue
    after: JsonValue

    @classmethod
    def read(cls, stored: StoredEffect) -> "Effect":
        return cls(stored["character"], stored["field"], stored["from"], stored["to"])

    def stored(self) -> StoredEffect:
        return {"character": self.character, "field": self.field, "from": self.before, "to": self.after}

    @property
    def place(self) -> tuple[str, str]:
        return self.character, self.field

    @property
    def difference(self) -> int | None:
        """None unless the field is a count."""
        if isinstance(self.before, int) and isinstance(self.after, int):
            return self.after - self.before
        return None


class Automatic(StrEnum):
    # There was no choice.
    FORCED = "forced"
    ORDERED = "ordered"
    PREPARED = "prepared"
    OVERDUE = "overdue"


class Detail(BaseModel):
    """What an entry's card and the next moves need. Each kind of entry adds its own fields to these.

    Ids, numbers and fixed keywords only. Just the fields that were given a value are stored.
    """

    # How many of the first effects were a price paid.
    cost: int = 0
    by_proxy: bool = False
    # Why the site made it, if nobody tapped for it.
    automatic: Automatic | None = None
    # A mend that changed no state, because play had moved on.
    stateless: bool = False
    # It carries out its chain's roll, and is undone with it.
    consequence: bool = False
    trait: str = ""
    # The parts of the input's modifier, by source.
    modifiers: dict[str, int] = {}
    typed_over: list[str] = []
    # By character, the fields of state that the roll depended on.
    reads: dict[str, list[str]] = {}
    # The set of rolls that this one is settled with, or that this entry settles.
    group: str = ""
    resolves: str = ""

    def stored(self) -> dict[str, JsonValue]:
        return self.model_dump(mode="json", exclude_unset=True, by_alias=True)


class JoinDetail(Detail):
    role: str


class Pointers(TypedDict, total=False):
    """The earlier entries that a body names, by `seq`."""

    root: int
    corrects: int
    erases: list[int]
    repeats: list[int]
    replaces: list[int]
    amends: list[int]
    voids: list[int]
    reveals: list[int]
    annotates: list[int]
    builds_on: list[int]


class Body(Pointers):
    seed: str
    nonce: str
    at: str
    kind: str
    rules: int
    visibility: str
    character: str | None
    steps: list[Step]
    effects: list[StoredEffect]
    detail: Mapping[str, JsonValue]


class Text(TypedDict):
    """What users typed."""

    salt: str
    reason: str
    names: dict[str, str]
    labels: dict[str, str]
