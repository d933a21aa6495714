"""Fields for the numbers of a game, as people type them."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from characters.rule_errors import explain
from rules.errors import RuleError
from rules.notation import parse_number

EXPRESSION_LENGTH = 200


class NotationField(forms.CharField):
    """Text that one of the rules' parsers reads. Empty, it cleans to `empty`."""

    parse: Callable[[str], object]

    def __init__(self, *, empty: object = None, **kwargs: Any) -> None:
        self.empty = empty
        super().__init__(**{"required": False, "max_length": EXPRESSION_LENGTH, **kwargs})

    def widget_attrs(self, widget: forms.Widget) -> dict[str, str]:
        return {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}

    def clean(self, value: str | None) -> object:
        if not (text := super().clean(value)):
            return self.empty
        try:
            return self.parse(text)
        except RuleError as error:
            raise forms.ValidationError(explain(error)) from None


class NumberField(NotationField):
    """A whole number, which may be typed as `+2`, `−2` or `-2+1`."""

    def __init__(self, *, min_value: int = 0, max_value: int, **kwargs: Any) -> None:
        self.bounds = {"low": min_value, "high": max_value}
        super().__init__(**kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, str]:
        # A phone's number pad has no minus sign.
        return super().widget_attrs(widget) | ({"inputmode": "numeric"} if self.bounds["low"] >= 0 else {})

    def parse(self, text: str) -> int:
        out_of_range = forms.ValidationError(_("Enter a whole number from %(low)d to %(high)d.") % self.bounds)
        try:
            number = parse_number(text)
        except RuleError:
            raise out_of_range from None
        if not self.bounds["low"] <= number <= self.bounds["high"]:
            raise out_of_range
        return number


class ModifierField(NumberField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=-30, max_value=30, empty=0, **kwargs)
