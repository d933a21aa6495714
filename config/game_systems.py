from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.lazy_text import LazyText


class GameSystem(NamedTuple):
    name: LazyText
    # How a campaign looks until its GM chooses.
    mood: str
    # It serves any game, so each campaign says which it plays.
    is_for_any_game: bool = False


# A system is a subpackage of this name in `characters`, `rolls` and `templates/characters`. This is its registration.
GAME_SYSTEMS = {
    "swade": GameSystem("Savage Worlds", mood="frontier"),
    "v5": GameSystem("Vampiro V5", mood="gothic"),
    "other": GameSystem(_("Another system"), mood="forest", is_for_any_game=True),
}
