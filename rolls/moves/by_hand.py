"""The GM's word on a character's state: setting it by hand, and confirming a death."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from characters import effects
from games.errors import Refusal
from games.ledger.draft import Draft
from games.models import Visibility
from rolls.dialogs.forms import EditingForm, PrivateForm, ReasonField
from rolls.engine.play import Play
from rolls.registry import KINDS, Asked, Kind, Offer, move, prompt


class StateForm(EditingForm, PrivateForm):
    """Its fields are named after the state's."""

    reason = ReasonField(required=False)

    def prepare(self) -> None:
        for name in self.fields.keys() & self.table.sheets.defaults.keys():
            self.initial[name] = effects.current(self.table.sheets, self.actor, name)

    def changes(self) -> dict[str, Any]:
        changed = [name for name in self.changed_data if self.sent_base or name in self.data]
        return {name: self.cleaned_data[name] for name in changed if name in self.table.sheets.defaults}


def set_by_hand(play: Play, reason: str, changes: Mapping[str, Any]) -> None:
    play.speak(play.actor, play.intent.recipients)
    _decree(play, play.draft("state", visibility=Visibility.PRIVATE, reason=reason), changes)


def _decree(play: Play, draft: Draft, changes: Mapping[str, Any]) -> None:
    # The GM does this as the GM, and not in the player's place.
    draft.detail.pop("by_proxy", None)
    effects.set_state(draft, play.actor, **changes)
    if not draft.effects:
        raise Refusal(_("Nothing has changed."))
    play.record(draft)


@prompt("death", _("%(name)s is about to die"), derived=True)
def death_offers(asked: Asked) -> list[Offer]:
    return [Offer("confirm_death", primary=True), Offer("spare")]


@move("confirm_death", _("Confirm the death"), answers=("death",), gm_only=True)
def confirm_death(play: Play) -> None:
    _decree(play, play.draft("death"), {**play.system.spared, "dead": True})


@move("spare", _("Spare them"), answers=("death",), gm_only=True)
def spare(play: Play) -> None:
    _decree(play, play.draft("spared"), play.system.spared)


KINDS["state"] = Kind(_("State set by the GM"), stand_in=_("The GM adjusts this character's state."))
KINDS["death"] = Kind(_("Death"))
KINDS["spared"] = Kind(_("Spared by the GM"))
