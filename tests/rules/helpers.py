"""Ways to run an action in a test, and to say what is expected of it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from random import Random
from typing import Any

import pytest
from hypothesis import HealthCheck, settings

from rules.actions import run
from rules.dice import ScriptedDice
from rules.errors import CODES, RuleError

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=HealthCheck)


class SeededDice:
    """Repeatable dice that remember the slots they were asked for."""

    def __init__(self, seed: int = 0) -> None:
        self.random = Random(seed)
        self.slots: list[str] = []

    def roll(self, sides: int, slot: str) -> int:
        self.slots.append(slot)
        return self.random.randint(1, sides)


def play(action: str, input: Mapping[str, Any], faces: Iterable[int] = ()) -> dict[str, Any]:
    """Run an action that must draw exactly these faces."""
    dice = ScriptedDice(faces)
    result = run(action, input, dice)
    dice.finish()
    return result


def pick(result: Mapping[str, Any], keys: Iterable[str]) -> dict[str, Any]:
    return {key: result[key] for key in keys}


def column(rows: Iterable[Mapping[str, Any]], key: str) -> list[Any]:
    return [row.get(key) for row in rows]


def cases(names: str, **rows: Any) -> pytest.MarkDecorator:
    """A table of cases, each named by its keyword."""
    return pytest.mark.parametrize(names, rows.values(), ids=list(rows))


@contextmanager
def refused(code: str) -> Iterator[None]:
    with pytest.raises(RuleError) as caught:
        yield
    assert caught.value.code == code
    assert set(caught.value.params) == set(CODES[code])
