"""A sheet is edited in place, one section at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple
from uuid import uuid4

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.merging import MergedField, MergingForm
from characters.models import Character
from characters.sheets import MAX_ROWS, BaseSheet, SheetItem
from games.lazy_text import LazyText
from games.limits import NAME_LENGTH

BLANK_ROWS = 2
# Sent with a section that was left half edited, to have it drawn again and not saved.
RESUME = "resume"
# The kinds of entry that set a character up. Any other kind means that it has been played.
FILLING_IN = ("character", "sheet")


@dataclass(frozen=True)
class StartingValue:
    """A sheet field that also sets a state field, until play has changed that state field."""

    field: str
    state: str
    # Other state that is marked on the same track.
    marks: str
    too_late: LazyText

    def why_locked(self, character: Character) -> str:
        changes = character.speaker.changes
        moved = changes.filter(field=self.state).exclude(entry__kind__in=FILLING_IN)
        if not (moved.exists() or changes.filter(field=self.marks).exists()):
            return ""
        return str(self.too_late)


class SheetForm(forms.Form):
    """Gives the sheet's fields of the same names, unless a subclass maps them otherwise."""

    def __init__(self, *args: Any, sheet: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sheet = sheet

    @classmethod
    def read(cls, sheet: Any) -> Mapping[str, object]:
        return sheet.model_dump()

    def changes(self) -> dict[str, Any]:
        return self.cleaned_data


class SectionForm(MergingForm, SheetForm):
    starts: ClassVar[tuple[StartingValue, ...]] = ()

    def is_valid(self) -> bool:
        return super().is_valid() and RESUME not in self.data

    def edited(self) -> list[str]:
        """The fields whose values now mean something other than what is stored."""
        return [field.name for field in self.merged_fields() if not field.same(field.typed, field.stored)]

    def show_starts(self, character: Character) -> None:
        for start in self.starts:
            if reason := start.why_locked(character):
                self.fields[start.field].disabled = True
                self.fields[start.field].help_text = reason
            elif start.state in character.state:
                self.initial[start.field] = character.state[start.state]


class FieldGroup(NamedTuple):
    title: LazyText
    fields: list[forms.BoundField]


class GroupedForm(SectionForm):
    """A long section, drawn under headings."""

    template_name = "characters/grouped_form.html"
    # What its pickers' text boxes are for.
    hint: ClassVar[LazyText]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.groups: list[FieldGroup] = []

    def add_group(self, title: LazyText, fields: Mapping[str, forms.Field]) -> None:
        self.fields.update(fields)
        self.groups.append(FieldGroup(title, [self[name] for name in fields]))


class RowForm(SectionForm):
    # A blank row has its id already, so that sending it twice cannot add it twice.
    id = forms.UUIDField(required=False, widget=forms.HiddenInput)
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.is_stored or self.is_begun:
            self.fields["DELETE"] = forms.BooleanField(label=_("Delete"), required=False)

    @property
    def is_stored(self) -> bool:
        return "name" in self.initial

    @property
    def is_begun(self) -> bool:
        return any(field.data and field.data != field.initial for field in self.visible_fields())

    @property
    def was_stored(self) -> bool:
        return bool(self.sent_base and any(self.sent_base.get("name", [])))

    @property
    def is_deleted(self) -> bool:
        return "DELETE" in self.fields and bool(self["DELETE"].data)

    def has_changed(self) -> bool:
        return any(name != "id" for name in self.changed_data)

    def merged_fields(self) -> list[MergedField]:
        return [field for field in super().merged_fields() if field.name != "DELETE"]

    def changes(self) -> dict[str, Any]:
        row = {field: value for field, value in self.cleaned_data.items() if field != "DELETE"}
        return row | {"id": str(self.cleaned_data["id"] or uuid4())}


class RowsForm:
    """A list of the sheet's. Rows are matched by id, since others may have added or deleted some meanwhile."""

    def __init__(self, data: QueryDict | None, *, key: str, form: type[RowForm], sheet: BaseSheet) -> None:
        self.key, self.form, self.sheet = key, form, sheet
        self.is_bound = data is not None
        self.is_resumed = data is not None and RESUME in data
        self.stored: dict[str, SheetItem] = {row.id: row for row in getattr(sheet, key)}
        self.rows: list[RowForm] = []
        self.error = ""
        sent = self._receive_all(data) if data else {}
        unsent = [id for id in self.stored if id not in sent]
        if not self.is_bound:
            unsent += [str(uuid4()) for _blank in range(min(BLANK_ROWS, MAX_ROWS - len(self.stored)))]
        for number, id in enumerate(unsent, max(sent.values(), default=-1) + 1):
            self.rows.append(self._row(None, id, number))

    def _row(self, data: QueryDict | None, id: str, number: int) -> RowForm:
        stored = self.stored.get(id)
        return self.form(
            data,
            initial=self.form.read(stored) if stored else {"id": id},
            prefix=f"{self.key}-{number}",
            sheet=self.sheet,
            empty_permitted=not stored,
            use_required_attribute=False,
        )

    def _receive_all(self, data: QueryDict) -> dict[str, int]:
        """Give the number of each row that was sent, by its id. There are gaps where a row has gone."""
        sent = {}
        for number in range(3 * MAX_ROWS):
            if (name := f"{self.key}-{number}-id") in data:
                sent[data.get(name) or str(uuid4())] = number
        for id, number in sent.items():
            self._receive(data, id, number)
        return sent

    def _receive(self, data: QueryDict, id: str, number: int) -> None:
        row = self._row(data, id, number)
        if row.is_stored or not row.was_stored:
            self.rows.append(row)
        elif not row.is_deleted and any(row.was_edited(field) for field in row.merged_fields()):
            # It comes back as a new row, with all that was in its fields.
            data = data.copy()
            data[row.base_name] = row.base
            row = self._row(data, id, number)
            message = gettext("Nothing is saved yet: this was deleted meanwhile. Saving again puts it back.")
            row.add_error(None, message)
            self.rows.append(row)

    def is_valid(self) -> bool:
        if not self.is_bound:
            return False
        # Every row is checked, so that all the errors show at once.
        verdicts = [self._row_is_valid(row) for row in self.rows if row.is_bound]
        if all(verdicts) and len(self.changes()[self.key]) > MAX_ROWS:
            self.error = gettext("There is room for %(limit)d at most.") % {"limit": MAX_ROWS}
        return all(verdicts) and not (self.error or self.is_resumed)

    def _row_is_valid(self, row: RowForm) -> bool:
        if not row.is_deleted:
            return row.is_valid()
        if row.is_stored and any(row.has_moved(field) for field in row.merged_fields()):
            row.add_error(None, gettext("Nothing is saved yet: this was changed meanwhile. Saving again deletes it."))
            return False
        return True

    def changes(self) -> dict[str, Any]:
        rows = {id: row.model_dump() for id, row in self.stored.items()}
        for form in self.rows:
            if form.is_deleted:
                rows.pop(form["id"].value(), None)
            elif form.is_bound and form.cleaned_data:
                row = form.changes()
                rows[row["id"]] = row
        return {self.key: list(rows.values())}


@dataclass(frozen=True)
class Section:
    key: str
    title: LazyText
    form: type[SectionForm]

    def bind(self, character: Character, sheet: BaseSheet, data: QueryDict | None) -> SectionForm | RowsForm:
        form = self.form(data, initial=dict(self.form.read(sheet)), sheet=sheet, auto_id=f"{self.key}_%s")
        form.show_starts(character)
        return form


class RowsSection(Section):
    """Edits the sheet's list called `key`."""

    form: type[RowForm]

    def bind(self, character: Character, sheet: BaseSheet, data: QueryDict | None) -> RowsForm:
        return RowsForm(data, key=self.key, form=self.form, sheet=sheet)
