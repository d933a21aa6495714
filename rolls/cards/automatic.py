"""What an entry says of itself when nobody tapped for it."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.lazy_text import LazyText
from games.ledger.shapes import Automatic


class Wording(NamedTuple):
    label: LazyText
    remark: LazyText


AUTOMATIC = {
    Automatic.FORCED: Wording(_("No choice"), _("Automatic: there was nothing to choose.")),
    Automatic.ORDERED: Wording(_("Standing order"), _("Automatic: by a standing order.")),
    Automatic.PREPARED: Wording(_("Prepared turn"), _("Automatic: a prepared turn.")),
    Automatic.OVERDUE: Wording(_("Away or out of time"), _("Automatic: its player was away or out of time.")),
}
