"""The inputs and results of Savage Worlds actions, as they are stored. docs/actions.md says what each key means."""

from typing import Literal, NotRequired, Required, TypedDict

from rules.base import NamedModifier
from rules.dice import RolledDie

Outcome = Literal["critical_failure", "failure", "success"]
Kept = Literal["new", "previous"]
Fuse = Literal["timed", "normal", "in_hand"]
Duration = Literal["permanent", "until_healed", "one_day"]

# `raise` is a keyword, so these cannot be written as classes.
Raised = TypedDict("Raised", {"raise": bool})


# Inputs


class RollerInput(TypedDict):
    die: str
    wild: bool
    modifier: int
    wounds: int
    wild_die: NotRequired[int]
    previous: NotRequired[list[int]]


class TraitInput(RollerInput, total=False):
    target: int
    on_hold: bool


class DefenceInput(TypedDict, total=False):
    difficulty: int
    toughness: int | None
    armor: int


class AttackInput(RollerInput, DefenceInput, total=False):
    rate_of_fire: int
    targets: list[DefenceInput]
    range: str
    called_shot: str
    called_penalty: int
    damage: str
    bonus: int
    ap: int


DamageInput = TypedDict(
    "DamageInput",
    {
        "damage": Required[str],
        "raise": bool,
        "bonus": int,
        "toughness": int | None,
        "armor": int,
        "ap": int,
        "previous": list[int],
    },
    total=False,
)


class VictimInput(Raised):
    toughness: int
    armor: int
    covers: bool


class BlastInput(TypedDict):
    damage: str
    bonus: int
    ap: int
    victims: list[VictimInput]


class WoundInput(TypedDict):
    wild_card: bool
    wounds: int
    shaken: bool
    damage: int
    toughness: int
    soaked: int
    hardy: NotRequired[bool]
    resilient: NotRequired[int]


class HandInput(TypedDict):
    id: str
    player: bool
    draw: int
    redraw: NotRequired[int]
    hesitant: NotRequired[bool]


class DealInput(TypedDict):
    dealt: list[str]
    combatants: list[HandInput]


class OpposedInput(TypedDict):
    a: int
    b: int


class EffortInput(TypedDict):
    outcome: Outcome
    raises: int
    club: bool


class TaskInput(TypedDict):
    tokens: int
    goal: int
    rounds_left: int
    efforts: list[EffortInput]


# Results


class ThrownDie(RolledDie):
    wild: bool
    kept: bool


class ThrowResult(TypedDict):
    """What trait rolls and attacks have in common. Only a benny's reroll has `kept`."""

    dice: list[ThrownDie]
    modifiers: list[NamedModifier]
    totals: list[int]
    outcome: Outcome
    kept: NotRequired[Kept]


class TraitResult(ThrowResult):
    total: int
    raises: int


# A roll made for a purpose says what came of it, unless it is a reroll that did no better.


class UnshakeResult(TraitResult, total=False):
    recovered: bool


class SoakResult(TraitResult, total=False):
    soaked: int


class IncapacitationResult(TraitResult, total=False):
    fate: Duration | Literal["dead"]
    bleeding: bool
    injury: str | None
    injury_dice: list[int]


class BleedResult(TraitResult, total=False):
    fate: Literal["dead", "bleeding", "stable"]


class StabilizeResult(TraitResult, total=False):
    stable: bool


class CountdownResult(TraitResult, total=False):
    fuse: Fuse


class HotPotatoResult(TraitResult, total=False):
    returned: bool


class DamageDie(RolledDie, Raised):
    pass


class Hit(TypedDict, total=False):
    """Damage and, where there was a Toughness to meet, what it would do to someone unhurt."""

    damage_dice: list[DamageDie]
    damage_bonus: int
    damage: int
    toughness: int
    shaken: bool
    wounds: int


class DamageResult(Hit):
    totals: list[int]
    kept: NotRequired[Kept]


class Shot(Hit, Raised):
    """It has the keys of a `Hit` only if it hit, and the attack had damage to roll."""

    total: int
    difficulty: int
    hit: bool
    die: NotRequired[int]


class AttackResult(ThrowResult):
    shots: list[Shot]


class BlastResult(TypedDict):
    victims: list[Hit]


class WoundResult(TypedDict):
    caused: int
    wounds: int
    shaken: bool
    incapacitated: bool


class DealResult(TypedDict):
    cards: dict[str, str]
    order: list[str]
    dealt: list[str]
    reshuffled: bool
    bennies: int


class OpposedResult(TypedDict):
    winner: Literal["a", "b"]
    raises: int


class TaskResult(TypedDict):
    tokens: int
    fate: Literal["going", "done", "failed"]
