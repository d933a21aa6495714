from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from rolls.catalogue.base import Kind, KindDetail, Layout


class CounterChanged(KindDetail):
    spec = Kind("other.count", _("A counter changes"), layout=Layout.LINE, stand_in=_("Notes something on the sheet."))


class Place(BaseModel):
    character: str
    score: int
    # The entry's step that rolled it, if one did.
    step: int | None = None


class Order(KindDetail):
    """A new round, or a change of order within one."""

    spec = Kind("other.order", _("Initiative"), voidable=False, layout=Layout.DIVIDER)

    round: int
    is_new_round: bool
    places: list[Place]
