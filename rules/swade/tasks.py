"""One round of a dramatic task."""

from pydantic import Field

from rules.base import Input
from rules.dice import Dice
from rules.limits import MAX_NUMBER
from rules.swade.shapes import Outcome, TaskResult

MAX_TEAM = 30
MAX_TOKENS = 200
MAX_ROUNDS = 20


class Effort(Input):
    outcome: Outcome
    raises: int = Field(default=0, ge=0, le=MAX_NUMBER)
    club: bool = False


class TaskRound(Input):
    tokens: int = Field(default=0, ge=0, le=MAX_TOKENS)
    goal: int = Field(ge=1, le=MAX_TOKENS)
    # After this one.
    rounds_left: int = Field(default=0, ge=0, le=MAX_ROUNDS)
    efforts: list[Effort] = Field(default_factory=list, max_length=MAX_TEAM)


def count_round(task: TaskRound, dice: Dice) -> TaskResult:
    tokens = task.tokens
    for effort in task.efforts:
        if effort.outcome == "success":
            tokens += 1 + effort.raises
        elif effort.outcome == "critical_failure":
            tokens -= 1
    tokens = max(0, tokens)
    if any(effort.club and effort.outcome != "success" for effort in task.efforts):
        return {"tokens": tokens, "fate": "failed"}
    if tokens >= task.goal:
        return {"tokens": tokens, "fate": "done"}
    return {"tokens": tokens, "fate": "going" if task.rounds_left else "failed"}
