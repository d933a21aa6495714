"""An entry's steps, played again from its seed."""

import json
from array import array
from tempfile import TemporaryFile
from typing import Self

from django.utils.translation import gettext as _

from games.ledger.dice import SeededDice
from games.ledger.format import canon, value_at
from games.ledger.shapes import Body, Faces, Step
from rolls.verifier.reading import Broken
from rules.errors import RuleError


class Spool:
    """The earlier entries that later ones may point at, on disk so that memory does not grow with the ledger."""

    def __enter__(self) -> Self:
        self._file, self._ends = TemporaryFile(), array("Q", [0])
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()

    def add(self, body: str) -> None:
        self._ends.append(self._ends[-1] + self._file.write(body.encode()))

    def get(self, seq: int) -> Body | None:
        """None for an entry that this export does not open."""
        if not 1 <= seq < len(self._ends):
            raise IndexError(seq)
        self._file.seek(self._ends[seq - 1])
        text = self._file.read(self._ends[seq] - self._ends[seq - 1])
        self._file.seek(self._ends[-1])
        return json.loads(text)


def check_steps(seq: int, body: Body, spool: Spool) -> None:
    dice = SeededDice(body["seed"], body["nonce"])
    for step in body["steps"]:
        versions = _versions(seq, body["corrects"], step, spool) if "corrects" in body else []
        try:
            replayed = dice.run(step["action"], step["input"], versions=versions, rules=body["rules"])
        except RuleError as error:
            raise Broken(seq, _("the rules refuse its input: %(error)s.") % {"error": error}) from None
        if any(replayed.get(key) != step.get(key) for key in ("dice", "slots", "reused")):
            raise Broken(seq, _("its dice do not come from its seed."))
        # Comparing the texts is slower, and only needed where the rules gave a tuple for a list.
        if replayed["result"] != step["result"] and canon(replayed["result"]) != canon(step["result"]):
            raise Broken(seq, _("its result does not follow from its dice."))
        for use in step.get("uses", ()):
            source = spool.get(use["seq"])
            if source and value_at(source["steps"][use["step"]]["result"], use["result"]) != value_at(
                step["input"], use["input"]
            ):
                raise Broken(seq, _("it copies a value that entry %(seq)d does not have.") % use)


def _versions(seq: int, corrects: int, step: Step, spool: Spool) -> list[Faces]:
    """The roll's earlier versions, oldest first."""
    versions: list[Faces] = []
    older: int | None = corrects
    while older:
        if older >= seq:
            raise IndexError(older)
        if not (body := spool.get(older)):
            # Where a version is closed to this reader, the faces said to be taken from it are taken on trust.
            dice = [step["dice"][index] for index in step["reused"]]
            slots = [step["slots"][index] for index in step["reused"]]
            return [{"dice": dice, "slots": slots}, *versions]
        versions.insert(0, body["steps"][0])
        seq, older = older, body.get("corrects") or next(iter(body.get("repeats", [])), None)
    return versions
