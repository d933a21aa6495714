"""What every dialog has in common. A form shows what the sheets know and parses what is typed into a command."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import ClassVar, TypeVar

from django import forms
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext_lazy as _

from accounts.merging import MergingForm
from characters.fields import NotationField
from characters.rule_errors import BEYOND_THE_RULES, explain
from games.fields import SpeakersField, set_choices, set_speakers
from games.form_data import FormData
from games.lazy_text import LazyText
from games.limits import REASON_LENGTH
from games.models import Speaker, Visibility
from games.services.posting import Recipients
from rolls.catalogue.base import Command, Fitness, KindDetail
from rolls.catalogue.prompts import Requested
from rolls.dialogs.chips import Chip, chips_field
from rolls.engine import order
from rolls.engine.errors import BadCommand
from rolls.engine.intent import Intent
from rolls.engine.plans import Caution, Plan
from rolls.engine.systems import system_of
from rolls.engine.table import Table
from rules.errors import RuleError
from rules.notation import Damage, Die, Expression

CommandT = TypeVar("CommandT", bound=Command)
AnyPlan = Plan[KindDetail, Mapping[str, object]]
Planner = Callable[[Table, Intent, CommandT], AnyPlan]

VISIBILITIES: dict[str, LazyText] = {
    Visibility.OPEN: _("Everyone in the scene"),
    Visibility.PRIVATE: _("Private: the roller and the GM"),
    Visibility.BLIND: _("Blind: only the GM"),
}
FALLEN = {Fitness.DOWN: _("%(name)s (out of action)"), Fitness.DEAD: _("%(name)s (dead)")}


class ReasonField(forms.CharField):
    def __init__(self, *, label: LazyText = "", required: bool = True, help_text: LazyText = "") -> None:
        super().__init__(label=label or _("Reason"), required=required, help_text=help_text, max_length=REASON_LENGTH)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, object]:
        return {"autocomplete": "off", "placeholder": False if self.required else _("Optional")}


def posting_too(label: LazyText) -> str:
    """What a button says when it posts the composer's text too."""
    text = str(label)
    return _("Post and %(action)s") % {"action": text[:1].lower() + text[1:]}


def visibility_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Who will see it"),
        required=False,
        initial=Visibility.OPEN,
        choices=list(VISIBILITIES.items()),
    )


@dataclass(frozen=True)
class Setting:
    """What a dialog is opened for."""

    table: Table
    intent: Intent
    command: type[Command]
    plan: Planner[Command] | None = None
    # A link's parameters, or the fields as they were when one `changed`.
    given: FormData = field(default_factory=MultiValueDict)
    changed: str = ""


class MoveForm(forms.Form):
    submit: LazyText = _("Save")
    # Beside the button that leaves the move for its turn.
    now: ClassVar[LazyText] = _("Roll now")
    # The fields that are folded away, and the words on the fold.
    folded: ClassVar[tuple[str, ...]] = ()
    fold: LazyText = _("More options")
    # The fields that say what is to follow the roll. They are set small, beside the button.
    last_words: ClassVar[tuple[str, ...]] = ()
    # Changing one of these fills in others, so the dialog is drawn again.
    sources: ClassVar[tuple[str, ...]] = ()
    # Neighbours that share a row. Any other field has one to itself.
    side_by_side: Sequence[tuple[str, ...]] = ()

    # Once it is valid.
    command: Command
    plan: AnyPlan | None = None
    # What the move's own checks have against it, if they could be asked.
    objection = ""
    # What was prepared declares more actions than it has, so this is presumably the next.
    follows_the_prepared = False

    def __init__(self, data: FormData | None, setting: Setting) -> None:
        super().__init__(data, auto_id="move_%s")
        self.setting = setting
        self.table = setting.table
        self.intent = setting.intent
        self.actor = setting.intent.actor
        self.given = setting.given if data is None else data
        self.notices: list[LazyText] = []
        # What sending it will change, where the dialog lists that.
        self.consequences: Sequence[LazyText] = []
        self._settled: set[str] = set()
        self.prepare()
        for name in self.fields.keys() & self.sources:
            self.fields[name].widget.attrs["data-refills"] = True
        if not self.is_bound:
            self._start_from_given()

    def _start_from_given(self) -> None:
        for name, each in self.fields.items():
            if name not in self._settled and (name in self.given or self.setting.changed):
                value = each.widget.value_from_datadict(self.given, MultiValueDict(), name)
                if value is not None:
                    self.initial[name] = value

    # Showing

    def prepare(self) -> None:
        """Fit the fields to the character and the table."""

    def picked(self, name: str) -> str:
        if name in self.given and name not in self._settled:
            return self.given[name]  # type: ignore[return-value]
        return str(self.initial.get(name, ""))

    def fix(self, **values: object) -> None:
        """These are not the player's to choose: whatever the form sends for them is ignored."""
        for name, value in values.items():
            self.fields[name].disabled = True
            self.fields[name].help_text = ""
            self.initial[name] = value
            self._settled.add(name)

    def suggest(self, *sources: str, **values: object) -> None:
        """Fill these in when the dialog opens, and again when one of their `sources` changes."""
        for name, value in values.items():
            if not self.fields[name].disabled:
                self.initial[name] = value
                if self.setting.changed in (*sources, "*"):
                    self._settled.add(name)

    def from_the_sheet(self, *names: str) -> None:
        """These need no thought, so they are drawn quietly. They can still be changed."""
        for name in names:
            self.fields[name].widget.attrs["class"] = "known"
            self.fields[name].help_text = ""

    def offer_characters(self, name: str, speakers: Iterable[Speaker], *, blank: LazyText | None = None) -> None:
        """The fallen are marked, come last, and are never what a list starts on."""
        menu, system = self.fields[name], system_of(self.table)
        fitness = {each: system.fitness(self.table.character(each.id)) for each in speakers}
        set_speakers(menu, fitness)
        choices: list[tuple[str, LazyText]] = []
        if isinstance(menu, SpeakersField):
            menu.error_messages["required"] = _("Pick at least one character.")
        elif blank or Fitness.ABLE not in fitness.values():
            choices.append(("", blank or "—"))
        for speaker in sorted(fitness, key=fitness.__getitem__, reverse=True):
            label = FALLEN.get(fitness[speaker], "%(name)s") % {"name": speaker}
            choices.append((str(speaker.id), label))
        set_choices(menu, choices)

    def offer_chips(self, chips: Sequence[Chip], *, after: str = "modifier") -> None:
        """As the field `ticked`, if there are any."""
        if chips:
            names = list(self.fields)
            self.fields["ticked"] = chips_field(chips)
            self.order_fields([*names[: names.index(after) + 1], "ticked"])

    def standing(self, speakers: Iterable[Speaker]) -> list[Speaker]:
        system = system_of(self.table)
        return [each for each in speakers if system.fitness(self.table.character(each.id)) == Fitness.ABLE]

    def drop(self, *names: str) -> None:
        for name in names:
            self.fields.pop(name, None)

    @cached_property
    def is_ahead_of_turn(self) -> bool:
        """Whether it is filled in for a turn that is still to come, by whoever is to play that turn."""
        if self.intent.prompt or not self.setting.command.spec.preparable:
            return False
        return self.table.reader.plays(self.actor.speaker) and order.is_out_of_turn(self.table, self.actor)

    def warn(self, cautions: Iterable[Caution]) -> None:
        """In one paragraph, to leave the screen to the fields. The rest may have passed by their turn."""
        if self.is_ahead_of_turn:
            cautions = [each for each in cautions if each.condition == "out_of_turn"]
        if notices := [caution.notice for caution in cautions]:
            self.notices.append(" ".join(notices))

    def submit_with_story(self) -> LazyText:
        return posting_too(self.submit)

    def carried(self) -> dict[str, str]:
        """Hidden values that say what the dialog showed."""
        return {}

    def audience(self) -> str:
        """Who will read it, unless that is the whole scene or the dialog asks."""
        if self.intent.recipients.everyone or "visibility" in self.fields:
            return ""
        return _("Only for %(names)s") % {"names": self.intent.recipients.names}

    def main_fields(self) -> Iterator[forms.BoundField]:
        return (
            each for each in self.visible_fields() if each.name not in (*self.folded, *self.last_words, "visibility")
        )

    def last_fields(self) -> list[forms.BoundField]:
        return [each for each in self.visible_fields() if each.name in self.last_words]

    def folded_fields(self) -> list[forms.BoundField]:
        return [each for each in self.visible_fields() if each.name in self.folded]

    def main_rows(self) -> list[list[forms.BoundField]]:
        return self._in_rows(self.main_fields())

    def folded_rows(self) -> list[list[forms.BoundField]]:
        return self._in_rows(self.folded_fields())

    def _in_rows(self, fields: Iterable[forms.BoundField]) -> list[list[forms.BoundField]]:
        rows = {name: row for row in self.side_by_side for name in row}
        return [list(row) for _names, row in groupby(fields, lambda each: rows.get(each.name, (each.name,)))]

    def alerts(self) -> list[str]:
        """The errors that have no field to take the focus, and so are told above the fields."""
        alerts = [str(error) for error in self.non_field_errors()]
        for each in self:
            if each.field.disabled:
                alerts += [f"{each.label}: {error}" for error in each.errors]
        return alerts

    @property
    def unfolded(self) -> bool:
        return "unfolded" in self.given or any(each.errors for each in self.folded_fields())

    # Parsing

    def values(self) -> dict[str, object]:
        """The command's fields: the form's own of the same names, unless a subclass says otherwise."""
        names = self.setting.command.model_fields
        return {name: _plain(value) for name, value in self.cleaned_data.items() if name in names and value is not None}

    def check(self) -> None:
        """What only the fields together can tell, once each of them is valid."""

    def full_clean(self) -> None:
        super().full_clean()
        if self.errors and not self.alerts():
            first = next(each for each in (*self.main_fields(), *self.folded_fields(), *self) if each.errors)
            first.field.widget.attrs["autofocus"] = True

    def _can_be_tried_out(self) -> bool:
        """No check depends on the reason, so a bad one need not hide what else is wrong."""
        return self.errors.keys() <= {"reason"}

    def clean(self) -> None:
        if self._can_be_tried_out():
            self.check()
        if not self._can_be_tried_out():
            self._try_out_what_was_read()
            return
        self.command = self._command()
        try:
            self.try_out()
        except BadCommand as error:
            self.refuse(error)
        except RuleError as error:
            self.refuse(self._in_the_dialogs_words(error))

    def _command(self) -> Command:
        values = self.values()
        if self.has_error("reason"):
            values["reason"] = ""
        return self.setting.command.model_validate(values)

    def _try_out_what_was_read(self) -> None:
        """A typo in an optional field is taken as a blank, so that it does not hide another field's fault."""
        if not self.setting.plan:
            return
        for name in self.errors.keys() - {"reason"}:
            unread = self.fields.get(name)
            if not isinstance(unread, NotationField) or unread.required:
                return
            self.cleaned_data[name] = unread.empty
        try:
            self.setting.plan(self.table, self.intent, self._command())
        except BadCommand as error:
            if error.field in self.fields.keys() - self.errors.keys():
                self.add_error(error.field, str(error))
        except RuleError:
            # It names no field, so the blank may be its only cause.
            return

    def try_out(self) -> None:
        """Put the command to the move's own checks, so that a refusal shows beside its field."""
        if self.setting.plan:
            plan = self.setting.plan(self.table, self.intent, self.command)
            plan.call.action.input.read(plan.call.input)
            self.plan = plan

    def _in_the_dialogs_words(self, error: RuleError) -> BadCommand:
        if error.code != "invalid_input":
            return BadCommand(None, explain(error))
        return BadCommand(str(error.params["field"]), BEYOND_THE_RULES)

    def refuse(self, error: BadCommand) -> None:
        self.objection = str(error)
        self.add_error(error.field if error.field in self.fields else None, self.objection)


def _plain(value: object) -> object:
    if isinstance(value, Speaker):
        return value.id
    if isinstance(value, Die | Damage | Expression):
        return str(value)
    if isinstance(value, list):
        return [_plain(each) for each in value]
    return value


class EditingForm(MergingForm, MoveForm):
    """It shows what is stored, and play may go on while it is open. Only what its user changed is saved."""

    def carried(self) -> dict[str, str]:
        return {self.base_name: self.base}

    def full_clean(self) -> None:
        if self.sent_base is None:
            # It was not sent from its dialog, so it means what it says.
            MoveForm.full_clean(self)
        else:
            super().full_clean()


class PrivateForm(MoveForm):
    """Its entry tells of a sheet, so it is read with the sheet, whoever the post is for."""

    def audience(self) -> str:
        names = Recipients.only(self.actor.speaker).names
        return _("The details and the reason are only for %(names)s") % {"names": names}


class SummoningForm(MoveForm):
    """A whisper also reaches whoever has to roll because of it."""

    def audience(self) -> str:
        if self.intent.recipients.everyone:
            return ""
        return _("Only for %(names)s, and whoever has to roll") % {"names": self.intent.recipients.names}


class ReasonForm(MoveForm):
    reason = ReasonField()


class RollForm(ReasonForm):
    submit = _("Roll")
    visibility = visibility_field()

    def prepare(self) -> None:
        choices = dict(VISIBILITIES)
        if not self.intent.recipients.everyone:
            choices[Visibility.OPEN] = self.intent.recipients.names
        if self.actor.speaker.player_id not in (None, self.table.reader.seat.id):
            choices[Visibility.PRIVATE] = _("Private: %(names)s") % {"names": Recipients.only(self.actor.speaker).names}
        set_choices(self.fields["visibility"], choices.items())
        if self.intent.is_answering(Requested):
            reason, visibility = self.intent.heading("", "")
            self.fix(reason=reason, visibility=visibility)
