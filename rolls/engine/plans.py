"""A roll worked out from a command and the sheets, and not yet made. The move and its odds both start from one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from django.utils.translation import gettext as _

from characters.models import Character
from games.models import Speaker, Visibility
from rolls.catalogue.base import KindDetail, prompt_kind_of
from rolls.engine.table import Table
from rules.base import Call, ResultT_co

DetailT = TypeVar("DetailT", bound=KindDetail, covariant=True)


@dataclass(kw_only=True)
class Plan(Generic[DetailT, ResultT_co]):
    call: Call[ResultT_co]
    detail: DetailT
    reason: str = ""
    visibility: str = Visibility.OPEN
    # Those whom its card names besides the roller, and the typed names of what it uses, by id.
    named: list[Speaker] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)
    # What the sheet and the table add, in words.
    hints: list[str] = field(default_factory=list)
    # As much of the call as the roller may know beforehand, which is what the odds are of. None if they have none.
    foreseen: Call[ResultT_co] | None
    # One line from the chance of each outcome, if not the system's own.
    odds_in_words: Callable[[Mapping[str, float]], str] | None = None


class Caution(NamedTuple):
    """Something irregular that is allowed. The dialog warns of it, and the card names its `condition`, if any."""

    notice: str
    condition: str = ""


def if_struck(table: Table, actor: Character) -> list[Caution]:
    """Posts do not come in turn order, so in a fight one could act ahead of a wound's penalty."""
    if not table.fight:
        return []
    if not any(each.speaker_id == actor.pk and prompt_kind_of(each).strikes for each in table.prompts):
        return []
    return [Caution(_("%(name)s has a blow to answer, and should do that first.") % {"name": actor}, "struck")]


def out_of_turn(actor: Character) -> Caution:
    return Caution(_("It is not %(name)s's turn.") % {"name": actor}, "out_of_turn")


def already_acted(actor: Character) -> Caution:
    return Caution(_("%(name)s has already acted this turn.") % {"name": actor})
