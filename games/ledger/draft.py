import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from games.ledger.dice import SeededDice, Step
from games.models import Entry, Post, Relation, Seat, Speaker, Visibility


def new_nonce() -> str:
    return secrets.token_hex(16)


def use(entry: Entry, result: str, input: str) -> dict[str, Any]:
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

    # Ids, numbers and fixed keywords. `marks` are the body's own keys: `corrects` and `erases`.
    detail: dict[str, Any] = field(default_factory=dict)
    marks: dict[str, Any] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    effects: list[dict[str, Any]] = field(default_factory=list)
    links: list[tuple[Relation, Entry]] = field(default_factory=list)
    raised: set[str] = field(default_factory=set)

    # What users typed.
    reason: str = ""
    names: dict[str, str] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.dice = SeededDice(self.seat.pending_seed, self.nonce)
        if self.speaker:
            self.name(self.speaker)

    @property
    def is_blind(self) -> bool:
        return self.visibility == Visibility.BLIND

    def run(
        self,
        action: str,
        input: Mapping[str, Any],
        *,
        uses: Sequence[Mapping[str, Any]] = (),
        versions: Sequence[Step] = (),
    ) -> dict[str, Any]:
        step = self.dice.run(action, input, versions=versions)
        if uses:
            step["uses"] = list(uses)
        self.steps.append(step)
        return step["result"]

    def name(self, speaker: Speaker) -> str:
        """Keep a character's name as it is now, and give the id that stands for it in the body."""
        if not speaker.is_narrator:
            self.names[str(speaker.id)] = speaker.name
        return str(speaker.id)

    def link(self, relation: Relation, *targets: Entry) -> None:
        self.links += [(relation, target) for target in targets]
