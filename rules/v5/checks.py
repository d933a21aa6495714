"""Control checks: plain d10s that pass or fail, with no hunger dice."""

from abc import abstractmethod
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.base import Input
from rules.dice import Dice
from rules.v5.outcomes import Difficulty, Hunger, count_successes, draw_faces
from rules.v5.shapes import CheckResult, RemorseResult, RouseResult
from rules.v5.tables import MAX_HUMANITY, MAX_HUNGER

HumanityBoxes = Annotated[int, Field(ge=0, le=MAX_HUMANITY)]


class Terms(NamedTuple):
    dice: int
    needed: int = 1
    pairs: bool = False


class Check(Input):
    @abstractmethod
    def terms(self) -> Terms: ...


class Rouse(Check):
    hunger: Hunger = 0
    two_dice: bool = False

    def terms(self) -> Terms:
        return Terms(dice=2 if self.two_dice else 1)


class Frenzy(Check):
    willpower: int = Field(default=0, ge=0, le=30)
    humanity: HumanityBoxes = 0
    difficulty: Difficulty
    frenzy_pairs: bool = False

    def terms(self) -> Terms:
        return Terms(dice=max(self.willpower + self.humanity // 3, 1), needed=self.difficulty, pairs=self.frenzy_pairs)


class Remorse(Check):
    humanity: HumanityBoxes = 0
    stains: HumanityBoxes = 0

    def terms(self) -> Terms:
        return Terms(dice=max(MAX_HUMANITY - self.humanity - self.stains, 1))


def roll_check(check: Check, dice: Dice) -> CheckResult:
    terms = check.terms()
    faces = draw_faces(dice, terms.dice, "check")
    successes = count_successes(faces, pairs=terms.pairs)
    return {"dice": terms.dice, "faces": faces, "successes": successes, "passed": successes >= terms.needed}


def rouse(check: Rouse, dice: Dice) -> RouseResult:
    result = roll_check(check, dice)
    hunger = check.hunger if result["passed"] else check.hunger + 1
    return {**result, "hunger": min(hunger, MAX_HUNGER), "frenzy_test": hunger > MAX_HUNGER}


def remorse(check: Remorse, dice: Dice) -> RemorseResult:
    result = roll_check(check, dice)
    return {**result, "humanity": check.humanity if result["passed"] else max(check.humanity - 1, 0), "stains": 0}
