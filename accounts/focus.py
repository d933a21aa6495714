"""A form that comes back with errors opens on the first of them. It is here because every app above has forms."""

from django import forms

from accounts.choices import UnquotingField


class FocusingField(UnquotingField):
    def build_widget_attrs(
        self, attrs: dict[str, str | bool], widget: forms.Widget | None = None
    ) -> dict[str, str | bool]:
        attrs = super().build_widget_attrs(attrs, widget)
        if self.errors and self._has_first_error():
            attrs["autofocus"] = True
        return attrs

    def _has_first_error(self) -> bool:
        """An error of the whole form stands above its fields, and takes the focus itself."""
        if self.form.non_field_errors():
            return False
        invalid = [field.name for field in self.form.visible_fields() if field.errors]
        return invalid[:1] == [self.name]
