"""A roll's odds, in one line."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from rolls.dialogs.forecast import how_often


def in_words(shares: Mapping[str, float]) -> str:
    """Its outcomes tell what kind of roll it is."""
    raises, wounds = how_often(shares, "raise"), how_often(shares, "wounds")
    if "success" in shares:
        line = _("Succeeds %(succeeds)s of the time; a raise, %(raises)s")
        return line % {"succeeds": how_often(shares, "success", "raise"), "raises": raises}
    if "hit" in shares:
        line = _("Hits %(hits)s of the time; a raise, %(raises)s")
        return line % {"hits": how_often(shares, "hit", "raise"), "raises": raises}
    if "miss" in shares:
        line = _("Hits %(hits)s of the time; wounds %(wounds)s")
        return line % {"hits": how_often(shares, "no_effect", "shaken", "wounds"), "wounds": wounds}
    line = _("Shakes %(shakes)s of the time; wounds %(wounds)s")
    return line % {"shakes": how_often(shares, "shaken", "wounds"), "wounds": wounds}
