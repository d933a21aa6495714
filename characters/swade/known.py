"""The Edges, Hindrances, abilities and conditions that are known by name. Their numbers can be edited on the sheet."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.bonuses import Bonus
from characters.conditions import StockCondition, Until
from characters.features import KnownFeature


def _always(**values: int) -> list[Bonus]:
    return [Bonus(to=to, value=value) for to, value in values.items()]


def _ticked(**values: int) -> list[Bonus]:
    return [Bonus(to=to, value=value, ticked=True) for to, value in values.items()]


FEATURES = {
    "quick": KnownFeature(_("Quick"), _always(redraw=5), ["rápida"]),
    "level_headed": KnownFeature(_("Level Headed"), _always(cards=1)),
    "improved_level_headed": KnownFeature(
        _("Improved Level Headed"),
        _always(cards=2),
        ["level headed imp", "level headed improved", "imp level headed", "temple mej"],
        improves="level_headed",
    ),
    "hesitant": KnownFeature(_("Hesitant"), _always(hesitant=1), ["dubitativa"]),
    "frenzy": KnownFeature(pgettext_lazy("Edge", "Frenzy"), _always(fighting_dice=1)),
    "marksman": KnownFeature(_("Marksman"), _ticked(shots=1)),
    "trademark_weapon": KnownFeature(_("Trademark Weapon"), _always(attacks=1, parry=1), is_for_one=True),
    "rock_and_roll": KnownFeature(_("Rock and Roll"), _always(recoil=2), ["rock n roll"]),
    "block": KnownFeature(pgettext_lazy("Edge", "Block"), _always(parry=1), ["bloquear"]),
    "dodge": KnownFeature(pgettext_lazy("Edge", "Dodge"), _always(shots_at=-2), ["esquiva"]),
    "brawny": KnownFeature(_("Brawny"), _always(size=1), ["fornida"]),
    "nerves_of_steel": KnownFeature(_("Nerves of Steel"), _always(wound_penalty=1)),
    "combat_reflexes": KnownFeature(_("Combat Reflexes"), _always(recover=2)),
    "iron_jaw": KnownFeature(_("Iron Jaw"), _always(soak=2)),
    "luck": KnownFeature(pgettext_lazy("Edge", "Luck"), _always(bennies=1), ["afortunada", "suerte"]),
    "great_luck": KnownFeature(_("Great Luck"), _always(bennies=2), ["muy afortunada"], improves="luck"),
    "bad_luck": KnownFeature(_("Bad Luck"), _always(bennies=-1)),
    "elan": KnownFeature(_("Elan"), _always(reroll=2)),
    "alertness": KnownFeature(_("Alertness"), _always(notice=2)),
    "attractive": KnownFeature(_("Attractive"), _ticked(persuasion=1, performance=1), ["atractiva"]),
    "brave": KnownFeature(_("Brave"), _ticked(spirit=2), ["valiente", "osada"]),
    "master": KnownFeature(_("Master"), _always(wild_die=10), is_for_one=True),
    "hardy": KnownFeature(_("Hardy"), _always(hardy=1)),
    "resilient": KnownFeature(_("Resilient"), _always(resilient=1)),
    "very_resilient": KnownFeature(_("Very Resilient"), _always(resilient=2), improves="resilient"),
    "undead": KnownFeature(_("Undead"), _always(toughness=2, recover=2, wound_penalty=1, no_vitals=1), ["no muerta"]),
}

DISTRACTED, VULNERABLE, STUNNED = "distracted", "vulnerable", "stunned"
DEFENDING, AIMING, SUPPORTED = "defending", "aiming", "supported"
CONDITIONS = {
    DISTRACTED: StockCondition(_("Distracted"), _always(traits=-2), until=Until.TURN_END),
    VULNERABLE: StockCondition(_("Vulnerable"), _always(against=2), until=Until.TURN_END),
    "prone": StockCondition(
        _("Prone"), _always(parry=-2, fighting=-2, shots_at=-4), until=Until.FIGHT, is_voluntary=True
    ),
    "entangled": StockCondition(_("Entangled"), implies=[VULNERABLE]),
    "bound": StockCondition(_("Bound"), implies=[DISTRACTED, VULNERABLE]),
    STUNNED: StockCondition(_("Stunned"), implies=["prone", DISTRACTED, VULNERABLE], until=Until.FIGHT),
    DEFENDING: StockCondition(_("Defending"), _always(parry=4), until=Until.TURN_START),
    AIMING: StockCondition(_("Aiming"), _always(shots=2), until=Until.TURN_END),
    SUPPORTED: StockCondition(_("Supported"), until=Until.TURN_END),
}
