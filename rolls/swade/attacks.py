"""An attack: the hit and its damage, in one roll."""

from django.utils.translation import gettext_lazy as _

from rolls.engine.play import Play
from rolls.registry import KINDS, Fitness, Kind, move
from rolls.swade import cards
from rolls.swade.corrections import AttackCorrection, HarmCorrection
from rolls.swade.forms.attack import AttackForm
from rolls.swade.hits import leave_blows
from rolls.swade.rerolls import damage_offers, reroll_offers
from rolls.swade.traits import begin_roll
from rolls.swade.turns import record_action


@move("swade.attack", _("Savage Worlds attack roll"), form=AttackForm, needs=Fitness.ABLE)
def attack(play: Play, form: AttackForm) -> None:
    draft = begin_roll(play, form, "swade.attack")
    draft.run("swade.attack", form.attack())
    record_action(play, draft)


KINDS["swade.attack"] = Kind(
    _("Attack"),
    cards.attack_card,
    settle=leave_blows,
    offers=lambda table, chain: reroll_offers(table, chain) + damage_offers(table, chain),
    correction=AttackCorrection,
)
KINDS["swade.damage"] = Kind(_("Damage"), cards.damage_card, settle=leave_blows, correction=HarmCorrection)
