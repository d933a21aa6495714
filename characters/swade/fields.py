from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import NotationField
from characters.pickers import Pick, Picker
from characters.rule_errors import explain
from games.lazy_text import LazyText
from rules.errors import RuleError
from rules.notation import TRAIT_SIDES, Damage, parse_damage, parse_die, parse_toughness


class DieField(NotationField):
    parse = staticmethod(parse_die)


class TappedDieField(DieField):
    """With `untrained`, having no die is one of its buttons."""

    def __init__(
        self, *, label: LazyText, untrained: bool = False, initial: str = "", help_text: LazyText = ""
    ) -> None:
        picks = [Pick(f"d{sides}", f"d{sides}", str(sides), f"die d{sides}") for sides in TRAIT_SIDES]
        if untrained:
            picks.insert(0, Pick("", _("Unskilled"), "—", "none"))
        super().__init__(
            label=label,
            required=not untrained,
            initial=initial,
            help_text=help_text,
            widget=Picker(picks),
            template_name="characters/pickers/field.html",
        )


class DamageField(NotationField):
    parse = staticmethod(parse_damage)


class ToughnessField(NotationField):
    """Cleans to Toughness and the armor within it."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(empty=(None, 0), **kwargs)

    def parse(self, text: str) -> tuple[int, int]:
        toughness, armor = parse_toughness(text)
        if not 1 <= toughness <= 99 or armor > min(50, toughness - 1):
            raise forms.ValidationError(_("Toughness goes from 1 to 99, and includes the armor: 8 (2)."))
        return toughness, armor


def without_strength(damage: Damage) -> Damage:
    if damage.strength:
        raise forms.ValidationError(explain(RuleError("strength_needs_sheet")))
    return damage
