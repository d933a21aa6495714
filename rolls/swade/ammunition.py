"""Ammunition, for the weapons that count it."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.models import Character
from characters.swade.profile import Profile
from characters.swade.sheet import Weapon
from games.errors import Refusal
from games.fields import set_choices
from games.ledger.draft import Draft
from rolls.catalogue.offers import Offer
from rolls.dialogs.forms import MoveForm
from rolls.dialogs.registry import dialog
from rolls.engine.errors import BadCommand
from rolls.engine.play import Play, plays
from rolls.swade import commands, details

# By Rate of Fire.
AMMUNITION = {1: 1, 2: 5, 3: 10, 4: 20, 5: 40, 6: 50}


def require_ammunition(profile: Profile, weapon: Weapon, needed: int) -> None:
    left = profile.rounds_left(weapon)
    if left is not None and left < needed:
        message = _("That takes %(needed)d of ammunition, and «%(weapon)s» has %(left)d left. Reload it first.")
        raise BadCommand("weapon", message % {"needed": needed, "weapon": weapon.name, "left": left})


def spend_ammunition(play: Play, draft: Draft, weapon: Weapon, count: int) -> None:
    if weapon.ammunition:
        fired = Profile(play.actor).state.fired
        draft.labels[weapon.id] = weapon.name
        play.pay(draft, play.actor, fired={**fired, weapon.id: fired.get(weapon.id, 0) + count})


def _unloaded(character: Character) -> dict[str, str]:
    profile = Profile(character)
    return {
        each.id: each.name for each in profile.sheet.weapons if each.ammunition and profile.state.fired.get(each.id)
    }


def reload_offers(character: Character) -> list[Offer]:
    return [
        Offer(commands.Reload, _("Reload: %(weapon)s") % {"weapon": name}, {"weapon": id}, one_tap=True)
        for id, name in _unloaded(character).items()
    ]


@dialog(commands.Reload)
class ReloadForm(MoveForm):
    weapon = forms.ChoiceField(label=_("Weapon"))

    def prepare(self) -> None:
        set_choices(self.fields["weapon"], _unloaded(self.actor).items())


@plays(commands.Reload)
def reload(play: Play, command: commands.Reload) -> None:
    """Whether it takes an action is for the table to say."""
    unloaded = _unloaded(play.actor)
    if command.weapon not in unloaded:
        raise Refusal(_("That weapon is loaded already."))
    draft = play.draft(details.Reload())
    draft.labels[command.weapon] = unloaded[command.weapon]
    fired = Profile(play.actor).state.fired
    effects.set_state(draft, play.actor, fired={id: count for id, count in fired.items() if id != command.weapon})
    play.record(draft)
