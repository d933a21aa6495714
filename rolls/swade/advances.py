"""Advances. What each one buys is an edit of the sheet."""

from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.swade.profile import Profile
from characters.swade.sheet import MAX_ADVANCES
from games.fields import SpeakersField
from games.models import Speaker
from games.services.posting import Recipients
from rolls.dialogs.forms import MoveForm, ReasonField
from rolls.dialogs.registry import dialog
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.swade import commands, details


def _heroes(table: Table) -> list[Speaker]:
    return [each for each in table.scene_view.living if each.is_pc]


@dialog(commands.Advance)
class AdvanceForm(MoveForm):
    submit = _("Confirm")

    reason = ReasonField(required=False)
    receivers = SpeakersField(label=_("Who advances"))

    def prepare(self) -> None:
        self.offer_characters("receivers", _heroes(self.table))
        self.initial["receivers"] = [each.id for each in _heroes(self.table)]


@plays(commands.Advance)
def advance(play: Play, command: commands.Advance) -> None:
    play.speak(play.narrator, Recipients())
    draft = play.draft(details.Advance(), by=play.narrator, reason=command.reason)
    for hero in play.chosen(command.receivers, _heroes(play), "receivers"):
        effects.set_state(draft, hero, advances=min(MAX_ADVANCES, Profile(hero).state.advances + 1))
    play.record(draft)
