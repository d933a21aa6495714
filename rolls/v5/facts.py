"""What a Vampire roll was made with and against."""

from django.db.models import Q

from characters.v5.pools import NAMES, Pool
from games.models import Entry
from rolls.cards.parts import name_in
from rolls.facts import FactFinder, Facts
from rules.v5.tables import ATTACKING

# An entry's `trait` joins this much of each key.
KEY_LENGTH = 12


def _read(roll: Entry) -> Facts:
    labels = roll.words.get("labels", {})
    keys = roll.detail.get("pool", {}).get("traits", ())
    opponent, difficulty = roll.detail.get("opponent"), roll.input.get("difficulty")
    # Someone who dodges has a weapon on record too.
    attacks = roll.detail.get("side", {}).get("stance") in ATTACKING
    return Facts(
        traits=tuple(Pool((key,)).written(labels) for key in keys),
        weapon=labels.get("weapon", "") if attacks else "",
        targets=(name_in(roll, opponent),) if opponent else (),
        pool=str(_dice(roll)),
        difficulties=(difficulty,) if difficulty else (),
    )


def _dice(roll: Entry) -> int:
    """Taking half throws none, and says how many there were."""
    thrown = sum(len(roll.result.get(key, ())) for key in ("regular", "hunger_dice", "faces"))
    return thrown or roll.result.get("dice", 0)


def _rolled(key: str) -> Q:
    return Q(trait__regex=rf"(^|\+){key[:KEY_LENGTH]}(\+|$)")


FINDER = FactFinder(read=_read, traits=NAMES, rolled=_rolled)
