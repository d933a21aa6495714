import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import cast

from games.ledger.dice import SeededDice
from games.ledger.shapes import Detail, Effect, Pointers, Step, Use
from games.models import Entry, Post, Relation, Seat, Speaker, Visibility
from rules.base import Call, ResultT


def new_nonce() -> str:
    return secrets.token_hex(16)


def use(entry: Entry, result: str, input: str) -> Use:
    """Say that the value at the path `input` was copied from the path `result` of an earlier entry."""
    return {"seq": entry.seq, "step": 0, "result": result, "input": input}


@dataclass(kw_only=True)
class Draft:
    """An entry in the making. Only `append` stores one."""

    seat: Seat
    kind: str
    visibility: str
    nonce: str = field(default_factory=new_nonce)
    speaker: Speaker | None = None
    post: Post | None = None
    root: Entry | None = None
    is_roll: bool = False
    outcome: str = ""

    detail: Detail = field(default_factory=Detail)
    # `corrects` and `erases`, which have no row among the links.
    pointers: Pointers = field(default_factory=Pointers)
    steps: list[Step] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    links: list[tuple[Relation, Entry]] = field(default_factory=list)
    # The fields of a sheet that went up.
    raised: set[str] = field(default_factory=set)

    # What users typed.
    reason: str = ""
    names: dict[str, str] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.dice = SeededDice(self.seat.pending_seed, self.nonce)
        if self.speaker:
            self.keep_names(self.speaker)

    @property
    def is_blind(self) -> bool:
        return self.visibility == Visibility.BLIND

    def run(self, call: Call[ResultT], *, uses: Sequence[Use] = (), versions: Sequence[Step] = ()) -> ResultT:
        step = self.dice.run(call.action.name, call.input, versions=versions)
        if uses:
            step["uses"] = list(uses)
        self.steps.append(step)
        result = cast(ResultT, step["result"])
        if self.is_roll:
            self.outcome = call.action.outcome(result)
        return result

    def keep_names(self, *speakers: Speaker) -> None:
        """The body has only ids. The text keeps each name as it is now, for the card."""
        for speaker in speakers:
            if not speaker.is_narrator:
                self.names[str(speaker.id)] = speaker.name

    def link(self, relation: Relation, *targets: Entry) -> None:
        self.links += [(relation, target) for target in targets]
