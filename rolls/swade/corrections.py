"""The GM's correction of a roll, over the same dice."""

from typing import cast

from django.utils.translation import gettext as _

from games.models import Entry
from rolls.catalogue.base import KindDetail
from rolls.catalogue.commands import Correct
from rolls.engine.chains import Chain
from rolls.engine.corrections import Correction, corrects
from rolls.engine.errors import BadCommand
from rolls.engine.follow_ups import inherited_detail
from rolls.swade import details
from rolls.swade.hits import hits_in, standing_damage
from rules.actions import find
from rules.base import Call
from rules.swade import actions
from rules.swade.shapes import DefenceInput
from rules.swade.trait import STANDARD_TARGET

TRAIT_ROLLS = (
    *(details.Trait, details.Unshake, details.Soak, details.Incapacitation, details.Bleed, details.FirstAid),
    *(details.Countdown, details.Evade, details.HotPotato),
    *(details.Attempt, details.Resist, details.Rally, details.Effort),
)


def _again(roll: Entry, detail: KindDetail, changes: dict[str, object]) -> Correction:
    # A reroll has already beaten the roll that it repeated, and both would move alike.
    input = {key: value for key, value in roll.input.items() if key != "previous"}
    return Correction(Call(find(roll.steps[0]["action"]), input | changes), detail)


def _set_modifier(detail: KindDetail, modifier: int) -> int:
    """Replace the typed modifier, and give the sum with what the sheet and the table added."""
    detail.modifiers = detail.modifiers | {"modifier": modifier}
    return sum(detail.modifiers.values())


@corrects(*TRAIT_ROLLS)
def correct_trait(chain: Chain, command: Correct) -> Correction:
    detail = inherited_detail(chain.standing)
    modifier = _set_modifier(detail, command.modifier)
    return _again(chain.standing, detail, {"modifier": modifier, "target": command.difficulty or STANDARD_TARGET})


def _defences_key(roll: Entry) -> str | None:
    """Where the input lists a defence for each target. With one target, that is the input itself."""
    if roll.ran(actions.BLAST):
        return "victims"
    return "targets" if "targets" in roll.input else None


def defences_in(roll: Entry) -> list[DefenceInput]:
    key = _defences_key(roll)
    return cast(list[DefenceInput], roll.input[key] if key else [roll.input])


def _bought(chain: Chain) -> dict[str, details.BoughtDamage]:
    """A benny that bought better damage is not lost to the correction."""
    roll = chain.standing
    bought = details.Harmful.of(roll).rerolled
    for index in hits_in(roll.steps[0]):
        best, _path = standing_damage(chain, index)
        if best != roll:
            damage, raised = best.result_of(actions.DAMAGE)["damage"], best.input_of(actions.DAMAGE)["raise"]
            bought[str(index)] = details.BoughtDamage(damage=damage, raised=raised)
    return bought


def damage_to_correct(chain: Chain) -> str | None:
    """The roll's damage dice, unless it has none or a benny has been spent on them."""
    return None if _bought(chain) else chain.standing.input_of(actions.ATTACK).get("damage")


@corrects(details.Attack, details.Throw, details.Damage, details.Blast)
def correct_harm(chain: Chain, command: Correct) -> Correction:
    roll, detail = chain.standing, inherited_detail(chain.standing)
    assert isinstance(detail, details.Harmful)
    detail.rerolled = _bought(chain)
    if len(command.defences) != len(defences_in(roll)):
        raise BadCommand(None, _("Give one defence for each target."))
    mended = []
    for corrected in command.defences:
        defence = DefenceInput(toughness=corrected.toughness, armor=corrected.armor)
        if isinstance(detail, details.Aimed):
            defence["difficulty"] = corrected.difficulty or STANDARD_TARGET
        mended.append(defence)
    changes: dict[str, object] = {}
    if key := _defences_key(roll):
        changes[key] = [old | new for old, new in zip(defences_in(roll), mended, strict=True)]
    else:
        changes.update(mended[0])
    if isinstance(detail, details.Aimed):
        changes["modifier"] = _set_modifier(detail, command.modifier)
    if command.damage and damage_to_correct(chain):
        changes["damage"] = command.damage
    return _again(roll, detail, changes)
