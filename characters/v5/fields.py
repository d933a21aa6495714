from django.utils.translation import gettext_lazy as _

from characters.fields import NumberField
from characters.pickers import Pick, Picker
from characters.v5.sheet import MAX_DOTS
from games.lazy_text import LazyText

USUAL_DOTS = 5


class DotsField(NumberField):
    """`zero` is what no dots are sent as: nothing, where the sheet leaves them out."""

    def __init__(self, *, label: LazyText, empty: int = 0, drawn: int = USUAL_DOTS, zero: str = "0") -> None:
        picks = [Pick(zero, _("No dots"), "—", "none")]
        picks += [Pick(str(dots), str(dots), shape="dot") for dots in range(1, drawn + 1)]
        super().__init__(
            label=label,
            max_value=MAX_DOTS,
            empty=empty,
            widget=Picker(picks, offers_other=drawn < MAX_DOTS),
            template_name="characters/pickers/field.html",
        )
