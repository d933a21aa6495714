"""One step of a task that takes many rolls."""

from typing import Literal, Self

from pydantic import Field, model_validator

from rules.base import Input, invalid
from rules.dice import Dice
from rules.v5.outcomes import Difficulty, Successes
from rules.v5.shapes import ExtendedResult


class ExtendedStep(Input):
    count: Literal["cascade", "individual"]
    goal: int = Field(ge=1, le=1000)
    progress: int = Field(default=0, ge=0, le=10_000)
    difficulty: Difficulty | None = None
    successes: list[Successes] = Field(min_length=1, max_length=30)
    blocked: Successes = 0

    @model_validator(mode="after")
    def _single_rolls_have_a_difficulty(self) -> Self:
        if self.count == "individual" and self.difficulty is None:
            raise invalid("difficulty", "is required when rolls count one by one")
        return self


def advance(step: ExtendedStep, dice: Dice) -> ExtendedResult:
    reset = not any(step.successes)
    progress = 0 if reset else step.progress + _gain(step)
    return {"progress": progress, "reset": reset, "done": progress >= step.goal}


def _gain(step: ExtendedStep) -> int:
    if step.count == "individual" and step.difficulty is not None:
        return sum(successes - step.blocked >= step.difficulty for successes in step.successes)
    return max(sum(step.successes) - step.blocked, 0)
