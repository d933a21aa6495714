"""The GM's word on a character's state: setting it by hand, and confirming a death."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from pydantic import JsonValue

from characters import effects
from games.errors import Refusal
from games.ledger.draft import Draft
from games.models import Visibility
from rolls.catalogue import commands, details, prompts
from rolls.catalogue.base import Command
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for
from rolls.dialogs.forms import EditingForm, PrivateForm, ReasonField
from rolls.engine.play import Play, plays
from rolls.engine.table import Table


class StateForm(EditingForm, PrivateForm):
    """Its fields are named after the state's. The command gets only those that were changed."""

    reason = ReasonField(required=False)

    def prepare(self) -> None:
        for name in self.fields.keys() & self.table.sheets.defaults.keys():
            self.initial[name] = effects.current(self.table.sheets, self.actor, name)

    def values(self) -> dict[str, object]:
        changed = [name for name in self.changed_data if self.sent_base or name in self.data]
        state = self.table.sheets.defaults
        return {name: value for name, value in super().values().items() if name in changed or name not in state}


def state_in(table: Table, command: Command) -> dict[str, JsonValue]:
    """The fields of state that a command gives a value."""
    return command.model_dump(include=set(table.sheets.defaults), exclude_none=True)


def set_by_hand(play: Play, reason: str, changes: Mapping[str, JsonValue]) -> None:
    play.speak(play.actor, play.intent.recipients)
    draft = play.draft(details.StateSet(), visibility=Visibility.PRIVATE, reason=reason)
    _decree(play, draft, changes)


def _decree(play: Play, draft: Draft, changes: Mapping[str, JsonValue]) -> None:
    # The GM does this as the GM, and not in the player's place, so the entry is not marked as by proxy.
    draft.detail = type(draft.detail)()
    effects.set_state(draft, play.actor, **changes)
    if not draft.effects:
        raise Refusal(_("Nothing has changed."))
    play.record(draft)


@buttons_for(prompts.Death)
def death_offers(asked: OpenPrompt) -> list[Offer]:
    who = {"name": asked.character}
    return [
        Offer(commands.ConfirmDeath, _("Confirm %(name)s's death") % who, primary=True),
        Offer(commands.Spare, _("Spare %(name)s") % who),
    ]


@plays(commands.ConfirmDeath)
def confirm_death(play: Play, command: commands.ConfirmDeath) -> None:
    draft = play.draft(details.Death())
    _decree(play, draft, {**play.system.spared, "dead": True})


@plays(commands.Spare)
def spare(play: Play, command: commands.Spare) -> None:
    draft = play.draft(details.Spared())
    _decree(play, draft, play.system.spared)
