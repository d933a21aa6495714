"""The merits and flaws that are known by name. Any other is written on the sheet with its own numbers."""

from django.utils.translation import gettext_lazy as _

from characters.bonuses import Bonus
from characters.features import KnownFeature


def _when_ticked(to: str, dice: int) -> list[Bonus]:
    return [Bonus(to=to, value=dice, ticked=True)]


MERITS = {
    "beautiful": KnownFeature(_("Beautiful"), _when_ticked("social", 1), ["bello", "bella", "hermoso", "hermosa"]),
    "stunning": KnownFeature(_("Stunning"), _when_ticked("social", 2), ["impresionante"], improves="beautiful"),
    "ugly": KnownFeature(_("Ugly"), _when_ticked("social", -1), ["feo", "fea"]),
    "repulsive": KnownFeature(_("Repulsive"), _when_ticked("social", -2), ["repulsivo", "repulsiva"], improves="ugly"),
    "addiction": KnownFeature(_("Addiction"), _when_ticked("every_pool", -1)),
    "hopeless_addiction": KnownFeature(_("Hopeless Addiction"), _when_ticked("every_pool", -2), improves="addiction"),
}
