"""What every dialog has in common."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from django import forms
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext_lazy as _

from accounts.merging import MergingForm
from games.fields import set_choices
from games.lazy_text import LazyText
from games.limits import REASON_LENGTH
from games.models import Visibility
from games.services.posting import Recipients
from rolls.engine.intent import Intent
from rolls.engine.table import Table


class ReasonField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"label": _("Reason"), "max_length": REASON_LENGTH, **kwargs})

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "off", "class": "wide", "placeholder": False if self.required else _("Optional")}


VISIBILITIES: dict[str, LazyText] = {
    Visibility.OPEN: _("Everyone in the scene"),
    Visibility.PRIVATE: _("Private: the roller and the GM"),
    Visibility.BLIND: _("Blind: only the GM"),
}


def visibility_field() -> forms.ChoiceField:
    choices = list(VISIBILITIES.items())
    return forms.ChoiceField(
        label=_("Who will see it"), required=False, initial=Visibility.OPEN, choices=choices, widget=forms.RadioSelect
    )


class MoveForm(forms.Form):
    submit: ClassVar[LazyText] = _("Save")
    # The fields that are folded away, and the words on the fold.
    folded: ClassVar[tuple[str, ...]] = ()
    fold: ClassVar[LazyText] = _("More options")
    # Changing one of these fills in others, so the dialog is drawn again.
    sources: ClassVar[tuple[str, ...]] = ()

    def __init__(
        self,
        data: MultiValueDict[str, Any] | None = None,
        *,
        table: Table,
        intent: Intent,
        given: MultiValueDict[str, Any] | None = None,
        changed: str = "",
    ) -> None:
        """An unbound form starts from `given`: a link's parameters, or the fields as they were when one `changed`."""
        super().__init__(data, auto_id="move_%s")
        self.table, self.intent, self.actor = table, intent, intent.actor
        self.given = data or given or MultiValueDict()
        self.changed = changed
        self.notices: list[LazyText] = []
        # What sending it will change, where the dialog lists that.
        self.consequences: Sequence[LazyText] = []
        self._settled: set[str] = set()
        self.prepare()
        for name, field in self.fields.items():
            if name in self.sources:
                field.widget.attrs["data-refills"] = True
            if name not in self._settled and (name in self.given or changed):
                value = field.widget.value_from_datadict(self.given, {}, name)
                if value is not None and not self.is_bound:
                    self.initial[name] = value

    def prepare(self) -> None:
        """Fit the fields to the character and the table."""

    def picked(self, name: str) -> str:
        return str(self.initial[name] if name in self._settled else self.given.get(name, self.initial.get(name, "")))

    def fix(self, **values: Any) -> None:
        """These are not the player's to choose: whatever the form sends for them is ignored."""
        for name, value in values.items():
            self.fields[name].disabled = True
            self.initial[name] = value
            self._settled.add(name)

    def suggest(self, *sources: str, **values: Any) -> None:
        """Fill these in when the dialog opens, and again when one of their `sources` changes."""
        for name, value in values.items():
            if not self.fields[name].disabled:
                self.initial[name] = value
                if self.changed in (*sources, "*"):
                    self._settled.add(name)

    def drop(self, *names: str) -> None:
        for name in names:
            self.fields.pop(name, None)

    def warn_if_struck(self, blow: str) -> bool:
        """Posts do not come in turn order, so in a fight one could act ahead of a wound's penalty."""
        prompts = self.table.prompts if self.table.fight else ()
        if struck := any(each.kind == blow and each.speaker_id == self.actor.pk for each in prompts):
            self.notices.append(_("%(name)s has a blow to answer, and should do that first.") % {"name": self.actor})
        return struck

    def warn_if_out_of_turn(self) -> bool:
        """It is allowed, since tables bend the order by post, but nobody does it unawares."""
        combatant = self.table.combatant(self.actor)
        if not combatant or combatant.on_hold or combatant in self.table.acting:
            return False
        self.notices.append(_("It is not %(name)s's turn.") % {"name": self.actor})
        return True

    def carried(self) -> dict[str, str]:
        """Hidden values that say what the dialog showed."""
        return {}

    def audience(self) -> str:
        """Who will read it, unless that is the whole scene or the dialog asks."""
        if self.intent.recipients.everyone or "visibility" in self.fields:
            return ""
        return _("Only for %(names)s") % {"names": self.intent.recipients.names}

    def main_fields(self) -> Iterator[forms.BoundField]:
        return (field for field in self.visible_fields() if field.name not in (*self.folded, "visibility"))

    def folded_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name in self.folded]

    @property
    def unfolded(self) -> bool:
        return "unfolded" in self.given or any(field.errors for field in self.folded_fields())

    def declared(self) -> tuple[str, dict[str, Any]] | None:
        """The action and input that a valid form would roll, if the roller may know its odds."""
        return None

    def hints(self) -> list[str]:
        """What a valid form adds by itself."""
        return []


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
        choices: dict[str, LazyText] = dict(VISIBILITIES)
        if not self.intent.recipients.everyone:
            choices[Visibility.OPEN] = self.intent.recipients.names
        if self.actor.speaker.player_id not in (None, self.table.reader.seat.id):
            choices[Visibility.PRIVATE] = _("Private: %(names)s") % {"names": Recipients.only(self.actor.speaker).names}
        set_choices(self.fields["visibility"], choices.items())
        if visibility := self.intent.terms.get("visibility"):
            self.fix(reason=self.intent.reason or "…", visibility=visibility)


class CorrectionForm(MoveForm):
    """Right dice, wrong numbers."""

    submit = _("Correct")

    def mended(self) -> tuple[str, dict[str, Any], dict[str, Any]]:
        """The action to run again, its input, and what changes in the entry's detail."""
        step = self.intent.chain.standing.data["steps"][0]
        # A reroll has already beaten the roll that it repeated, and both would move alike.
        return step["action"], {key: value for key, value in step["input"].items() if key != "previous"}, {}


def warn_of_later_entries(form: MoveForm) -> None:
    if later := form.intent.chain.built_on:
        form.notices.append(
            _(
                "Later entries were built on this roll: %(entries)s. "
                "No state will change, unless you first void those, the latest first."
            )
            % {"entries": ", ".join(f"{_('no.')} {entry.seq}" for entry in later)}
        )
