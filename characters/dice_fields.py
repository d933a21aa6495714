"""The fields of free dice, wherever they are typed: to roll them, ask for them, correct them or save them."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import NotationField, NumberField
from characters.rule_errors import explain
from rules.errors import RuleError
from rules.limits import MAX_NUMBER
from rules.notation import Expression, parse_free

# A percentile game's modifiers are in tens.
MOST_ADDED = 1000

COUNTS_ONE_DIE = _(
    "Straight after a die, >= counts successes. To compare the total, leave it out and put that number in «Difficulty»."
)


class DiceField(NotationField):
    parse = staticmethod(parse_free)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"label": _("Dice"), "required": True, **kwargs})


class AddedField(NumberField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=_("Modifier"), min_value=-MOST_ADDED, max_value=MOST_ADDED, empty=0, **kwargs)


class TargetField(NumberField):
    def __init__(self) -> None:
        super().__init__(label=_("Difficulty"), min_value=-MAX_NUMBER, max_value=MAX_NUMBER)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return super().widget_attrs(widget) | {"placeholder": _("Optional")}

    def parse(self, text: str) -> int:
        # A percentile game's sheets write a skill as 45%.
        return super().parse(text.removesuffix("%") or text)


class UnderSelect(forms.Select):
    def __init__(self) -> None:
        super().__init__(choices=[("", _("That or more")), ("on", _("That or less"))])

    def format_value(self, value: object) -> list[str]:  # type: ignore[override]  # As in every menu.
        return ["on" if value else ""]


def under_field() -> forms.BooleanField:
    return forms.BooleanField(label=_("It succeeds with"), required=False, widget=UnderSelect)


def _counts_one_die(dice: Expression) -> bool:
    return dice.counts_successes and sum(term.count for term in dice.dice_terms) == 1


def take_comparison(form: forms.BaseForm, dice_field: str) -> None:
    """Move a comparison that was typed after the dice, as in `d100<=45`, to the form's `target` and `under`."""
    dice: Expression | None = form.cleaned_data.get(dice_field)
    if not dice:
        return
    if _counts_one_die(dice) and (form.cleaned_data.get("modifier") or form.cleaned_data.get("target") is not None):
        # Whoever types d20>=15 with a modifier of 5 means a total, and would be given 5 or 6 successes.
        form.add_error(dice_field, COUNTS_ONE_DIE)
        return
    if not dice.comparison:
        return
    if form.cleaned_data.get("target") not in (None, dice.comparison.target):
        form.add_error(dice_field, explain(RuleError("two_comparisons", comparison=str(dice.comparison))))
        return
    form.cleaned_data["target"], form.cleaned_data["under"] = dice.comparison
    form.cleaned_data[dice_field] = Expression(dice.terms)
