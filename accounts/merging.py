"""Edit forms that save only what their user changed. It is here because every app above has such a form.

A form carries its *base*: the values that it was drawn from. When it comes back it is built on what is stored by then,
and whatever its user left alone takes the stored value. So the caller must hold a lock from reading to saving.
"""

import json
from functools import cached_property

from django import forms
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from accounts.focus import FocusingField

# A field's value as a browser sends it.
Sent = list[str]
BASE = TypeAdapter(dict[str, Sent])


class MergedField(FocusingField):
    # The value that someone else saved, as text, when it conflicts with this user's change.
    clash = ""

    @property
    def is_set(self) -> bool:
        return isinstance(self.field, forms.MultipleChoiceField)

    @property
    def is_file(self) -> bool:
        return isinstance(self.field, forms.FileField)

    @cached_property
    def stored(self) -> Sent:
        return self._as_sent(self.field.prepare_value(self.initial))

    @property
    def typed(self) -> Sent:
        return self._as_sent(self.data)

    def same(self, one: Sent, other: Sent) -> bool:
        """Compare by meaning, so that `D8` equals `d8`."""
        if self.is_set or self.is_file:
            return set(one) == set(other)
        try:
            return self.field.clean("".join(one)) == self.field.clean("".join(other))
        except forms.ValidationError:
            return one == other

    def stored_in_words(self) -> str:
        if isinstance(self.field, forms.BooleanField):
            return _("Ticked") if self.stored else _("Not ticked")
        words = self.stored
        if isinstance(self.field.widget, forms.widgets.ChoiceWidget):
            words = [str(label) for value, label in self.field.widget.choices if str(value) in self.stored]
        return ", ".join(words) or _("(empty)")

    def _as_sent(self, value: object) -> Sent:
        if isinstance(self.field, forms.BooleanField):
            return ["on"] if value else []
        if self.is_file:
            return [str(value or "")]
        shown = self.field.widget.format_value(value)
        if isinstance(shown, list):
            return shown
        return [(shown or "").replace("\r\n", "\n")]


class MergingForm(forms.BaseForm):
    """Its `initial` is what is stored. When it is shown again, it has the merged values, and `initial` as its base."""

    bound_field_class = MergedField

    @property
    def base_name(self) -> str:
        return self.add_prefix("base")

    @property
    def base(self) -> str:
        return json.dumps({field.name: field.stored for field in self.merged_fields()}, ensure_ascii=False)

    @cached_property
    def sent_base(self) -> dict[str, Sent] | None:
        try:
            return BASE.validate_json(self.data.get(self.base_name, ""))
        except ValidationError:
            return None

    def merged_fields(self) -> list[MergedField]:
        return [field for field in self.visible_fields() if isinstance(field, MergedField)]

    def merged(self, name: str) -> MergedField:
        return next(field for field in self.merged_fields() if field.name == name)

    def was_edited(self, field: MergedField) -> bool:
        """Whether this form's user changed it."""
        if field.is_file:
            return bool(field.data)
        if field.field.disabled and field.html_name not in self.data:
            return False
        if self.sent_base is None:
            return True
        return field.name in self.sent_base and not field.same(field.typed, self.sent_base[field.name])

    def has_moved(self, field: MergedField) -> bool:
        """Whether it was saved with another value since the form was drawn. With no base, any value may have been."""
        if self.sent_base is None:
            return any(field.stored)
        return not field.same(field.stored, self.sent_base.get(field.name, field.stored))

    def full_clean(self) -> None:
        clashing = self._merge() if self.is_bound else []
        super().full_clean()
        for field in clashing:
            if field.field.disabled:
                self.add_error(field.name, _("This can no longer be changed here."))
            else:
                field.clash = field.stored_in_words()
                self.add_error(field.name, _("Meanwhile, this was saved here:"))
        if any(field.clash for field in clashing):
            message = _(
                "Nothing is saved yet: something that you changed was also changed while you had this open. "
                "Compare the two, leave what should stay, and save again."
            )
            self.add_error(None, message)

    def _merge(self) -> list[MergedField]:
        """Bring what others saved into the data, and give the fields where that cannot be done."""
        assert isinstance(self.data, MultiValueDict)
        merged, clashing = self.data.copy(), []
        for field in self.merged_fields():
            if not self.was_edited(field):
                merged.setlist(field.html_name, field.stored)
            elif field.is_set and self.sent_base:
                merged.setlist(field.html_name, _merge_sets(self.sent_base[field.name], field.typed, field.stored))
            elif (self.has_moved(field) or field.field.disabled) and not field.same(field.typed, field.stored):
                clashing.append(field)
        self.data = merged
        return clashing


def _merge_sets(base: Sent, typed: Sent, stored: Sent) -> Sent:
    added, removed = set(typed) - set(base), set(base) - set(typed)
    return sorted((set(stored) | added) - removed)
