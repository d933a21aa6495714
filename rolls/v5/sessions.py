"""The start and the end of a session, which reach every player character of the campaign."""

from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.fields import NumberField
from characters.models import Character
from characters.v5.profile import Profile
from games.models import Visibility
from games.services.posting import Recipients
from rolls.dialogs.forms import MoveForm, ReasonField
from rolls.dialogs.registry import dialog
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.v5 import commands, details
from rolls.v5.checks import roll_remorse
from rolls.v5.experience import coterie, earn, whisper_to
from rules.v5.experience import PER_SESSION


def _recovered(profile: Profile) -> int:
    traits = profile.sheet.traits
    return min(profile.willpower.superficial, max(traits.get("composure", 1), traits.get("resolve", 1)))


@dialog(commands.StartSession)
class SessionForm(MoveForm):
    submit = _("Start")

    reason = ReasonField(label=_("Title"), required=False)

    def prepare(self) -> None:
        notice = _("Each player character heals as much superficial Willpower as the higher of Composure and Resolve.")
        self.notices.append(notice)

    def audience(self) -> str:
        return ""


@plays(commands.StartSession)
def start_session(play: Play, command: commands.StartSession) -> None:
    play.speak(play.narrator, Recipients())
    play.announce(details.SessionStarted(), by=play.narrator, reason=command.reason)
    for character in coterie(play):
        profile = Profile(character)
        if recovered := _recovered(profile):
            # Each apart, since it tells of the sheet.
            whisper_to(play, character)
            draft = play.draft(details.Rested(), by=character, visibility=Visibility.PRIVATE)
            effects.set_state(draft, character, willpower_superficial=profile.willpower.superficial - recovered)
            play.record(draft)


def _stained(table: Table) -> list[Character]:
    return [each for each in coterie(table) if Profile(each).state.stains]


@dialog(commands.EndSession)
class SessionEndForm(MoveForm):
    submit = _("End the session")

    xp = NumberField(
        label=_("Experience for each player character"), max_value=commands.MAX_AWARD, initial=PER_SESSION, empty=0
    )

    def prepare(self) -> None:
        if stained := _stained(self.table):
            self.notices.append(_("Remorse will be rolled for: %(names)s.") % {"names": ", ".join(map(str, stained))})

    def audience(self) -> str:
        return ""


@plays(commands.EndSession)
def end_session(play: Play, command: commands.EndSession) -> None:
    play.speak(play.narrator, Recipients())
    play.announce(details.SessionEnded(), by=play.narrator)
    for character in _stained(play):
        # This scene's readers may not know those who are elsewhere.
        if character in play.cast:
            play.speak(play.narrator, Recipients())
            roll_remorse(play, character, Visibility.OPEN)
        else:
            whisper_to(play, character)
            roll_remorse(play, character, Visibility.PRIVATE)
    if command.xp:
        for character in coterie(play):
            earn(play, character, command.xp)
