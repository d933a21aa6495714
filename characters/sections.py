"""A sheet is edited in place, one section at a time."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.sheets import MAX_ROWS, BaseSheet
from games.limits import NAME_LENGTH
from games.words import Words


class SheetForm(forms.Form):
    """Edits the sheet's fields of the same names, unless a subclass maps them otherwise."""

    def __init__(self, *args: Any, sheet: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sheet = sheet

    @classmethod
    def read(cls, sheet: Any) -> dict[str, Any]:
        return sheet.model_dump()

    def changes(self) -> dict[str, Any]:
        return self.cleaned_data


class RowForm(SheetForm):
    id = forms.UUIDField(required=False, widget=forms.HiddenInput)
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)

    def changes(self) -> dict[str, Any]:
        row = {field: value for field, value in self.cleaned_data.items() if field not in ("id", "DELETE")}
        return row | ({"id": str(self.cleaned_data["id"])} if self.cleaned_data["id"] else {})


@dataclass(frozen=True)
class Section:
    key: str
    title: Words
    form: type[SheetForm]

    def bind(self, sheet: BaseSheet, data: QueryDict | None) -> Any:
        return self.form(data, initial=self.form.read(sheet), sheet=sheet, auto_id=f"{self.key}_%s")

    def changes(self, bound: Any) -> dict[str, Any]:
        return bound.changes()


class RowsSection(Section):
    """Edits the sheet's list called `key`."""

    def bind(self, sheet: BaseSheet, data: QueryDict | None) -> Any:
        rows = forms.formset_factory(
            self.form, extra=2, can_delete=True, can_delete_extra=False, max_num=MAX_ROWS, validate_max=True
        )
        initial = [self.form.read(row) for row in getattr(sheet, self.key)]
        return rows(data, initial=initial, prefix=self.key, form_kwargs={"sheet": sheet})

    def changes(self, bound: Any) -> dict[str, Any]:
        return {self.key: [form.changes() for form in bound if form.cleaned_data and form not in bound.deleted_forms]}
