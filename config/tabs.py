"""The tabs under a campaign's banner."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.audience import Reader
from games.lazy_text import LazyText


@dataclass(frozen=True)
class Tab:
    route: str
    label: LazyText
    icon: str
    # What follows the campaign's address on the pages that belong to this tab, up to the next slash.
    folders: tuple[str, ...]
    for_gms: bool = False


@dataclass(frozen=True)
class DrawnTab:
    tab: Tab
    url: str
    is_current: bool


TABS = [
    Tab("campaign", _("Scenes"), "book-open", ("", "s", "scenes")),
    Tab("characters", _("Characters"), "users", ("characters",)),
    Tab("lore", _("Lore"), "scroll-text", ("lore",)),
    Tab("history", _("Rolls"), "dices", ("history", "luck", "proof", "r")),
    Tab("search", _("Search"), "search", ("search",)),
    Tab("waiting", _("Waiting"), "hourglass", ("waiting",), for_gms=True),
]


def tabs_for(reader: Reader, path: str) -> list[DrawnTab]:
    home = reader.campaign.get_absolute_url()
    folder = path.removeprefix(home).partition("/")[0]
    return [
        DrawnTab(tab, reverse(tab.route, args=[reader.campaign.slug]), path.startswith(home) and folder in tab.folders)
        for tab in TABS
        if reader.is_gm or not tab.for_gms
    ]
