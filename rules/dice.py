"""Where faces come from. The rules ask for them and never make them."""

from collections import deque
from collections.abc import Iterable
from typing import Protocol, TypedDict

from rules.errors import RuleError


class Dice(Protocol):
    def roll(self, sides: int, slot: str) -> int:
        """A face from 1 to `sides`. The slot names the die's part in the roll, so a correction can keep its faces."""
        ...


class RolledDie(TypedDict):
    sides: int
    faces: list[int]
    total: int


def roll_die(dice: Dice, sides: int, slot: str, *, aces: bool) -> RolledDie:
    faces = [dice.roll(sides, slot)]
    while aces and faces[-1] == sides:
        faces.append(dice.roll(sides, slot))
    return {"sides": sides, "faces": faces, "total": sum(faces)}


class ScriptedDice:
    """Dice that show the given faces in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = deque(faces)

    def roll(self, sides: int, slot: str) -> int:
        if not self._faces:
            raise RuleError("too_few_faces")
        face = self._faces.popleft()
        # Faces arrive as JSON, and isinstance() would take `true` for a 1.
        if type(face) is not int or not 1 <= face <= sides:
            raise RuleError("impossible_face", face=face, sides=sides)
        return face

    def finish(self) -> None:
        if self._faces:
            raise RuleError("faces_left_over", count=len(self._faces))
