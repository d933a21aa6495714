"""The conditions that a bestial failure leaves."""

from django.utils.translation import gettext_lazy as _

from characters.bonuses import Bonus
from characters.conditions import StockCondition, Until
from games.lazy_text import LazyText


def _compulsion(name: LazyText) -> StockCondition:
    # Only the table can tell which rolls do not serve it, so it is ticked.
    return StockCondition(name, [Bonus(to="every_pool", value=-2, ticked=True)], until=Until.SCENE)


COMPULSIONS = {
    "hunger_compulsion": _compulsion(_("Compulsion: Hunger")),
    "dominance_compulsion": _compulsion(_("Compulsion: Dominance")),
    "harm_compulsion": _compulsion(_("Compulsion: Harm")),
    "paranoia_compulsion": _compulsion(_("Compulsion: Paranoia")),
    "clan_compulsion": _compulsion(_("Clan compulsion")),
}
