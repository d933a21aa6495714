"""Trait rolls: a trait die, perhaps a wild die, and the better of the two."""

from collections.abc import Callable
from typing import Annotated, NamedTuple, TypeVar, cast

from pydantic import Field, field_validator

from rules.base import Action, Input, Modifier, NamedModifier, itemize, written
from rules.dice import Dice, roll_die
from rules.notation import TRAIT_SIDES, UNSKILLED, Die, parse_die
from rules.swade.shapes import Outcome, ThrownDie, ThrowResult, TraitInput, TraitResult

STANDARD_TARGET = 4
RAISE = 4
MAX_WOUNDS = 3

TargetNumber = Annotated[int, Field(ge=1, le=100)]
Wounds = Annotated[int, Field(ge=0, le=100)]
Total = Annotated[int, Field(ge=-1000, le=1_000_000)]


class Roller(Input):
    """What trait rolls and attacks have in common."""

    die: Annotated[Die, written(parse_die)]
    wild: bool = True
    wild_die: int = 6
    modifier: Modifier = 0
    wounds: Wounds = 0

    @field_validator("wild_die")
    @classmethod
    def _is_a_trait_die(cls, sides: int) -> int:
        if sides not in TRAIT_SIDES:
            raise ValueError(f"should be one of {TRAIT_SIDES}")
        return sides

    def modifiers(self) -> dict[str, int]:
        return {
            "unskilled" if self.die == UNSKILLED else "die": self.die.flat,
            "modifier": self.modifier,
            "wounds": -min(self.wounds, MAX_WOUNDS),
        }


class TraitRoll(Roller):
    target: TargetNumber = STANDARD_TARGET
    previous: list[Total] = Field(default_factory=list, max_length=1)


class Throw(NamedTuple):
    """Trait dice and the wild die on the table. Each trait die has one entry in `counted` and in `totals`."""

    dice: list[ThrownDie]
    counted: list[int]  # indexes into `dice`: the trait die's own, or that of the wild die in its place
    modifiers: list[NamedModifier]
    totals: list[int]
    critical_failure: bool

    def describe(self, *, succeeded: bool) -> ThrowResult:
        outcome: Outcome = "success" if succeeded else "failure"
        if self.critical_failure:
            outcome = "critical_failure"
        return {"dice": self.dice, "modifiers": self.modifiers, "totals": self.totals, "outcome": outcome}


def throw_dice(roller: Roller, count: int, dice: Dice) -> Throw:
    rolled = [roll_die(dice, roller.die.sides, f"trait.{index}", aces=True) for index in range(count)]
    counted = list(range(count))
    critical_failure = False
    if roller.wild:
        naturals = [die["total"] for die in rolled]
        wild = roll_die(dice, roller.wild_die, "wild", aces=True)
        rolled.append(wild)
        if wild["total"] > min(naturals):
            counted[naturals.index(min(naturals))] = count
        critical_failure = wild["total"] == 1 and naturals.count(1) >= ones_to_fail_critically(count)
    modifiers = roller.modifiers()
    modifier = sum(modifiers.values())
    return Throw(
        dice=[{**die, "wild": index == count, "kept": index in counted} for index, die in enumerate(rolled)],
        counted=counted,
        modifiers=itemize(modifiers),
        totals=[rolled[index]["total"] + modifier for index in counted],
        critical_failure=critical_failure,
    )


def ones_to_fail_critically(trait_dice: int) -> int:
    """How many trait dice must join a 1 on the wild die for the 1s to be a majority."""
    return (trait_dice + 1) // 2


def raises_over(total: int, target: int) -> int:
    return max(total - target, 0) // RAISE


def roll_trait(roll: TraitRoll, dice: Dice) -> TraitResult:
    throw = throw_dice(roll, 1, dice)
    total = throw.totals[0]
    raises = 0 if throw.critical_failure else raises_over(total, roll.target)
    result: TraitResult = {**throw.describe(succeeded=total >= roll.target), "total": total, "raises": raises}
    if roll.previous:
        result["kept"] = "new" if throw.critical_failure or total > roll.previous[0] else "previous"
    return result


def outcome_of(result: ThrowResult) -> str:
    return result["outcome"]


PurposeT = TypeVar("PurposeT", bound=TraitResult)


def trait_action(
    name: str, input: type[TraitRoll], conclude: Callable[[TraitResult, Dice], PurposeT]
) -> Action[TraitInput, PurposeT]:
    """A trait roll made for a purpose. `conclude` adds what came of it, unless an earlier roll stands."""

    def resolve(roll: TraitRoll, dice: Dice) -> PurposeT:
        result = roll_trait(roll, dice)
        if result.get("kept") == "previous":
            return cast(PurposeT, result)
        return conclude(result, dice)

    return Action(name, input, resolve, outcome=outcome_of)
