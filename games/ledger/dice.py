"""The dice of one entry. Pure: the verifier shares it."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from games.ledger import format
from games.ledger.shapes import Faces, Step
from rules import actions

Slots = dict[tuple[str, int], list[int]]


def filled_slots(versions: Iterable[Faces]) -> Slots:
    """The faces that a roll's versions, oldest first, left in each slot."""
    slots: Slots = {}
    for step in versions:
        own: Slots = {}
        for slot, (sides, face) in zip(step["slots"], step["dice"], strict=True):
            own.setdefault((slot, sides), []).append(face)
        slots |= own
    return slots


class SeededDice:
    """Draws from a seed and a nonce, counting on through every step of the entry."""

    def __init__(self, seed: str, nonce: str) -> None:
        self.seed, self.nonce = seed, nonce
        self._counter = 0

    def run(
        self, action: str, input: Mapping[str, object], *, versions: Sequence[Faces] = (), rules: int = actions.VERSION
    ) -> Step:
        """Run an action. A correction passes the roll's earlier `versions`, whose faces it keeps."""
        self._kept = {slot: deque(faces) for slot, faces in filled_slots(versions).items()}
        self._step: Step = {"action": action, "input": input, "dice": [], "slots": [], "result": {}}
        if versions:
            self._step["reused"] = []
        self._step["result"] = actions.run(action, input, self, version=rules)
        return self._step

    def roll(self, sides: int, slot: str) -> int:
        if kept := self._kept.get((slot, sides)):
            face = kept.popleft()
            self._step["reused"].append(len(self._step["dice"]))
        else:
            face, self._counter = format.draw(self.seed, self.nonce, self._counter, sides)
        self._step["dice"].append([sides, face])
        self._step["slots"].append(slot)
        return face
