"""What a Savage Worlds roll was made with and against."""

from django.db.models import Q

from characters.swade import names
from games.models import Entry
from rolls.cards.facts import FactFinder, Facts
from rolls.cards.parts import name_in
from rolls.swade import details
from rolls.swade.trait_cards import trait_name
from rules.swade import actions
from rules.swade.trait import STANDARD_TARGET


def _read(roll: Entry) -> Facts:
    trait = str(trait_name(roll))
    detail = details.Aimed.of(roll)
    targets = dict.fromkeys(filter(None, detail.targets))
    return Facts(
        traits=(trait,) if trait else (),
        weapon=roll.words["labels"].get(detail.weapon, ""),
        targets=tuple(name_in(roll, target) for target in targets),
        pool=roll.input_of(actions.TRAIT)["die"] if details.Rolled.is_kind_of(roll) else "",
        difficulties=_difficulties(roll),
    )


def _difficulties(roll: Entry) -> tuple[int, ...]:
    if roll.ran(actions.ATTACK):
        return tuple(dict.fromkeys(shot["difficulty"] for shot in roll.result_of(actions.ATTACK)["shots"]))
    if details.Rolled.is_kind_of(roll):
        return (roll.input_of(actions.TRAIT).get("target", STANDARD_TARGET),)
    return ()


FINDER = FactFinder(read=_read, traits=names.TRAITS, rolled=lambda key: Q(trait=key))
