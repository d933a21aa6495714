"""The inputs and results of Vampire actions, as they are stored. docs/actions.md says what each key means."""

from typing import Literal, NotRequired, Required, TypedDict

from rules.base import NamedModifier

SideKey = Literal["a", "b"]
Status = Literal["fine", "impaired", "unconscious", "torpor", "dead"]


# Inputs


class Circumstances(TypedDict, total=False):
    """What adds dice to a pool or takes them away, and how the pool is read."""

    difficulty: int | None
    mode: str
    bestial_only_on_zero: bool
    modifier: int
    helpers: int
    impaired: bool
    minor_actions: int
    earlier_defences: int
    cover: str
    rapid_reflexes: bool
    both_exposed: bool
    move: str
    grappling: bool
    stance: str
    large_gun_in_melee: bool
    shooting_out_of_melee: bool
    heavy_armor: bool


class PoolInput(Circumstances):
    pool: int
    hunger: int


class Faces(TypedDict, total=False):
    regular: list[int]
    hunger_dice: list[int]


class RerollInput(Faces, total=False):
    positions: Required[list[int]]
    difficulty: int | None
    bestial_only_on_zero: bool


class RouseInput(TypedDict):
    hunger: int
    two_dice: bool


class FrenzyInput(TypedDict):
    willpower: int
    humanity: int
    difficulty: int
    frenzy_pairs: bool


class RemorseInput(TypedDict):
    humanity: int
    stains: int


class SideInput(Faces, total=False):
    """Faces or `fixed` successes. The rest is only for combat."""

    fixed: int
    stance: str
    move: str
    weapon: int
    aim: int


class OpposedInput(TypedDict):
    a: SideInput
    b: SideInput
    bestial_only_on_zero: bool


class DamageInput(TypedDict):
    vampire: bool
    boxes: int
    superficial: int
    aggravated: int
    amount: int
    type: str
    armor: str
    unhalved: bool


class ExtendedInput(TypedDict):
    count: str
    goal: int
    progress: int
    difficulty: int | None
    successes: list[int]
    blocked: int


# Results


class CouldBe(TypedDict):
    won: str
    lost: str


class PoolResult(Faces, total=False):
    """A pool that is not rolled has only the number of dice, its successes and its modifiers."""

    dice: Required[int]
    successes: Required[int]
    modifiers: list[NamedModifier]
    outcome: str
    margin: int
    can_bargain: bool
    could_be: CouldBe


class CheckResult(TypedDict):
    dice: int
    faces: list[int]
    successes: int
    passed: bool


class RouseResult(CheckResult):
    hunger: int
    frenzy_test: bool


class RemorseResult(CheckResult):
    humanity: int
    stains: int


class SideResult(TypedDict):
    successes: int
    outcome: NotRequired[str]


class ContestResult(TypedDict):
    winner: SideKey | Literal["none"]
    margin: int
    a: SideResult
    b: SideResult


class FighterResult(SideResult):
    score: int
    lands: bool
    deals: int
    aggravated: bool
    holds: bool
    stakes: bool


class ClashResult(TypedDict):
    winner: SideKey | Literal["tie", "none"]
    a: FighterResult
    b: FighterResult


class DamageResult(TypedDict):
    superficial: int
    aggravated: int
    status: Status


class ExtendedResult(TypedDict):
    progress: int
    reset: bool
    done: bool
