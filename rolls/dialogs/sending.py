"""From what a page sent to a command and its context, and on to the engine."""

from collections.abc import Callable, Mapping

from games.composed import Composed
from games.errors import Hidden, Refusal
from games.form_data import FormData, as_data
from games.forms import RecipientsForm
from games.models import Post, Scene, Seat
from rolls.catalogue.base import MOVES, Command
from rolls.dialogs.forms import MoveForm, Setting
from rolls.dialogs.registry import DIALOGS
from rolls.engine import performing
from rolls.engine.intent import NOT_YOURS, Intent, MoveContext, require_access
from rolls.engine.play import Play
from rolls.engine.table import Table

# The query parameters that make a `MoveContext`. They travel in a dialog's URL, and not in its fields.
PARAMETERS = ("speaker", "audience", "to", "prompt", "roll")


class InvalidForm(Exception):
    def __init__(self, form: MoveForm) -> None:
        super().__init__(form.errors.as_text())
        self.form = form


def _carry_out(play: Play, intent: Intent, command: Command, form: MoveForm | None) -> None:
    performing.carry_out(play, command, intent)


def submit(
    *,
    seat: Seat,
    scene: Scene,
    move: str,
    fields: Mapping[str, object],
    paced: bool = True,
    then: Callable[[Play, Intent, Command, MoveForm | None], None] = _carry_out,
) -> Post | None:
    """Carry out a form or a button. It is parsed under the lock, since its choices come from the table."""

    def parse_and_play(play: Play) -> None:
        data, command_class = as_data(fields), command_named(move)
        intent = performing.allow(play, command_class.spec, read_context(play, command_class, data))
        form = form_for(play, intent, command_class, data)
        if form and not form.is_valid():
            raise InvalidForm(form)
        composed = Composed.within(play.scene_view, fields)
        story = composed.story() if command_class.spec.with_story else None
        play.story = story
        then(play, intent, form.command if form else command_class(), form)
        if story:
            composed.mark_sent(play.story_post)

    # A page that has caught up may send the same form again, having seen more.
    sent = {name: value for name, value in fields.items() if name != "seen"}
    return performing.play_once(seat=seat, scene=scene, sent=sent | {"move": move}, moves=parse_and_play, paced=paced)


def command_named(name: str) -> type[Command]:
    if name not in MOVES:
        raise Hidden
    return MOVES[name]


def form_for(
    table: Table, intent: Intent, command: type[Command], data: FormData, *, bound: bool = True, changed: str = ""
) -> MoveForm | None:
    if command.key() not in DIALOGS:
        return None
    dialog = DIALOGS[command.key()]
    setting = Setting(table, intent, command, dialog.plan, data, changed)
    return dialog.form_for(intent)(data if bound else None, setting)


def read_context(table: Table, command: type[Command], data: FormData) -> MoveContext:
    move = command.spec
    require_access(table, move)
    seen = number_in(data.get("seen"))
    if move.answers and (data.get("prompt") or not move.unprompted):
        return MoveContext(prompt=number_in(data.get("prompt")) or 0, seen=seen)
    if move.on_roll or not table.scene_view.voices:
        return MoveContext(roll=number_in(data.get("roll")), seen=seen)
    data = data.copy()
    data.setdefault("speaker", str(table.scene_view.voices[0].id))
    form = RecipientsForm(data, scene_view=table.scene_view)
    if "speaker" in form.errors:
        raise Refusal(NOT_YOURS)
    if form.errors:
        raise Refusal(" ".join(str(error) for errors in form.errors.values() for error in errors))
    whisper_to = None if form.recipients.everyone else [each.id for each in form.cleaned_data["to"]]
    return MoveContext(speaker=form.cleaned_data["speaker"].id, whisper_to=whisper_to, seen=seen)


def number_in(text: str | None) -> int | None:
    if text and text.isascii() and text.isdigit() and len(text) < 10:
        return int(text)
    return None
