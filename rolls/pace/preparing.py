"""The usual dialogs, filled in for a turn that is still to come."""

from collections.abc import Mapping

from django import forms
from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.fields import set_choices
from games.models import Post, Scene, Seat
from rolls.catalogue.base import AimedCommand, Command, Fitness
from rolls.catalogue.commands import Narrate
from rolls.dialogs import sending
from rolls.dialogs.forms import MoveForm
from rolls.engine.errors import BadCommand
from rolls.engine.intent import Intent
from rolls.engine.play import Play
from rolls.engine.table import Table
from rolls.pace import fallbacks, prepared

# The name of the button that prepares a move.
PREPARE = "prepare"


def may_prepare(table: Table, intent: Intent, command: type[Command]) -> bool:
    is_theirs = table.reader.plays(intent.actor.speaker)
    return command.spec.preparable and is_theirs and not intent.prompt and table.combatant(intent.actor) is not None


class PreparingForm(forms.Form):
    """What a dialog also asks when its move is left for later."""

    fallback = forms.ChoiceField(label=_("If the target has fallen"), required=False)
    adding = forms.BooleanField(
        label=_("Besides the roll that I had prepared"),
        help_text=_("Unticked, this roll takes the place of all that you had prepared. Your text is kept."),
        required=False,
    )
    # The id of the prepared roll that the dialog was opened to change.
    replacing = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, dialog: MoveForm) -> None:
        table, actor = dialog.table, dialog.actor
        usual = fallbacks.SAME_BAND if actor.speaker.is_pc else fallbacks.ANY_FOE
        # A dialog that was sent brings its reason, and its box as its user left it.
        adding = "adding" in dialog.given or (dialog.follows_the_prepared and "reason" not in dialog.given)
        replacing = sending.number_in(dialog.given.get("replacing"))
        initial = {"fallback": dialog.given.get("fallback", usual), "adding": adding, "replacing": replacing}
        super().__init__(auto_id="move_%s", initial=initial)
        is_ready = prepared.ready_in(table.scene).filter(speaker=actor.pk).exists()
        is_for_later = dialog.is_ahead_of_turn or is_ready
        self.submit = _("Leave it ready for my turn") if is_for_later else _("Play it with my prepared text")
        command = dialog.setting.command
        # Free dice or a plain roll, made out of turn, are more often meant for now.
        is_an_action = command.spec.needs == Fitness.ABLE or command is Narrate
        self.comes_first = is_an_action or bool(replacing) or not dialog.is_ahead_of_turn
        if issubclass(command, AimedCommand):
            set_choices(self.fields["fallback"], fallbacks.choices_for(table, actor))
        else:
            del self.fields["fallback"]
        if replacing or not is_ready:
            del self.fields["adding"]

    def chosen_fallback(self) -> str:
        """One that has itself fallen since the dialog was opened is no reason to refuse the rest."""
        field, chosen = self.fields.get("fallback"), self.initial["fallback"]
        return chosen if isinstance(field, forms.ChoiceField) and field.valid_value(chosen) else fallbacks.NOBODY


def preparing_form(dialog: MoveForm | None) -> PreparingForm | None:
    """Ahead of the character's turn, or in it to change a roll that waits, or to play the text of one that failed."""
    if not (dialog and may_prepare(dialog.table, dialog.intent, dialog.setting.command)):
        return None
    written = prepared.turns_for(dialog.table.reader, dialog.table.scene).exclude(story="", notes="")
    waiting = written.filter(fight=dialog.table.fight, moves__speaker=dialog.actor.pk).exclude(moves__problem="")
    if dialog.is_ahead_of_turn or dialog.given.get("replacing") or waiting.exists():
        return PreparingForm(dialog)
    return None


def prepare(*, seat: Seat, scene: Scene, move: str, fields: Mapping[str, object]) -> Post | None:
    # It is for whatever turn comes next, so the fight may well have moved on since its dialog was opened.
    unbound = {name: value for name, value in fields.items() if name != "seen"}
    return sending.submit(seat=seat, scene=scene, move=move, fields=unbound, then=_keep)


def _keep(play: Play, intent: Intent, command: Command, form: MoveForm | None) -> None:
    if not (form and may_prepare(play, intent, type(command))):
        raise Refusal(_("There is no turn of yours to leave this ready for. The fight may have ended."))
    fallback = PreparingForm(form).chosen_fallback()
    move = prepared.move_for(intent.actor.speaker, _afresh(form), intent.recipients, fallback=fallback)
    move.dialog = {name: values for name, values in form.given.lists() if name in (*form.fields, "fallback")}
    play.begin(intent)
    replacing = sending.number_in(form.given.get("replacing"))
    prepared.keep(play, [move], adding="adding" in form.given, replacing=replacing)


def _afresh(form: MoveForm) -> Command:
    """Without the numbers that the sheet gave, which are read again when the turn comes."""
    command, plan = form.command, form.setting.plan
    if not (plan and form.plan):
        return command
    for name in command.from_the_sheet:
        unsaid = command.model_copy(update={name: None})
        try:
            without = plan(form.table, form.intent, unsaid)
        except BadCommand:
            # The sheet does not have it.
            continue
        if (without.call.input, without.detail) == (form.plan.call.input, form.plan.detail):
            command = unsaid
    return command
