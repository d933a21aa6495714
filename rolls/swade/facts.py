"""What a Savage Worlds roll was made with and against."""

from django.db.models import Q

from characters.swade import names
from games.models import Entry
from rolls.cards.parts import name_in
from rolls.facts import FactFinder, Facts
from rolls.swade.cards import trait_name
from rules.swade.trait import STANDARD_TARGET


def _read(roll: Entry) -> Facts:
    trait = str(trait_name(roll))
    targets = dict.fromkeys(filter(None, roll.detail.get("targets", ())))
    return Facts(
        traits=(trait,) if trait else (),
        weapon=roll.words.get("labels", {}).get(roll.detail.get("weapon"), ""),
        targets=tuple(name_in(roll, target) for target in targets),
        pool=str(roll.input.get("die", "")),
        difficulties=_difficulties(roll),
    )


def _difficulties(roll: Entry) -> tuple[int, ...]:
    if "shots" in roll.result:
        return tuple(dict.fromkeys(shot["difficulty"] for shot in roll.result["shots"]))
    if "die" in roll.input:
        return (roll.input.get("target", STANDARD_TARGET),)
    return ()


FINDER = FactFinder(read=_read, traits=names.TRAITS, rolled=lambda key: Q(trait=key))
