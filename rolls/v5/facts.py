"""What a Vampire roll was made with and against."""

from django.db.models import Q

from characters.v5.pools import NAMES, Pool
from games.models import Entry
from rolls.cards.facts import FactFinder, Facts
from rolls.cards.parts import name_in
from rolls.v5 import details
from rolls.v5.dice import KEY_LENGTH
from rules.v5 import actions
from rules.v5.tables import ATTACKING


def _read(roll: Entry) -> Facts:
    if details.Compelled.is_kind_of(roll):
        return Facts()
    labels, side = roll.words["labels"], details.Side.of(roll)
    difficulty = roll.input_of(actions.POOL).get("difficulty")
    # Someone who dodges has a weapon on record too.
    attacks = side.side and side.side.stance in ATTACKING
    return Facts(
        traits=tuple(Pool((key,)).written(labels) for key in details.Rolled.of(roll).pool.traits),
        weapon=labels.get("weapon", "") if attacks else "",
        targets=(name_in(roll, side.opponent),) if side.opponent else (),
        pool=str(_dice(roll)),
        difficulties=(difficulty,) if difficulty else (),
    )


def _dice(roll: Entry) -> int:
    """Taking half throws none, and says how many there were."""
    result = roll.result_of(actions.POOL)
    return len(result.get("regular", [])) + len(result.get("hunger_dice", [])) or result["dice"]


def _rolled(key: str) -> Q:
    return Q(trait__regex=rf"(^|\+){key[:KEY_LENGTH]}(\+|$)")


FINDER = FactFinder(read=_read, traits=NAMES, rolled=_rolled)
