"""A roll's odds, in one line."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from rolls.dialogs.forecast import how_often

WON = ("success", "critical", "messy_critical", "passed")
THE_BEAST = ("bestial_failure", "messy_critical")


def in_words(shares: Mapping[str, float]) -> str:
    if "open" in shares:
        # With no difficulty, nothing is won or lost yet.
        return _("Some success %(often)s of the time") % {"often": how_often(shares, "open")}
    if not any(shares.get(outcome) for outcome in WON):
        return _("These dice cannot reach that difficulty")
    wins = how_often(shares, *WON)
    if not any(shares.get(outcome) for outcome in THE_BEAST):
        return _("Succeeds %(wins)s of the time") % {"wins": wins}
    line = _("Succeeds %(wins)s of the time; the Beast shows %(beast)s")
    return line % {"wins": wins, "beast": how_often(shares, *THE_BEAST)}
