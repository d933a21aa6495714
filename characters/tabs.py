"""The tabs of a character's page. All are in the page, for print and for the script that switches between them."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.models import Character
from games.lazy_text import LazyText


class Tab(NamedTuple):
    key: str
    title: LazyText
    icon: str


SHEET = Tab("sheet", pgettext_lazy("tab", "Sheet"), "scroll-text")
TABS = (
    SHEET,
    Tab("gear", _("Gear"), "backpack"),
    Tab("notes", pgettext_lazy("tab", "Notes"), "notebook-pen"),
    Tab("orders", _("Orders"), "zap"),
    Tab("rolls", _("Rolls"), "dices"),
)


def tab_called(key: str) -> Tab:
    return next((tab for tab in TABS if tab.key == key), SHEET)


def page_showing(character: Character, field: str) -> str:
    """The character's page, on the tab that has this field. Gear, notes and orders each have their own."""
    tab = tab_called(field)
    if tab == SHEET:
        return character.get_absolute_url()
    return f"{character.get_absolute_url()}?tab={tab.key}"
