"""The dialog of a grenade's throw."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import NumberField
from characters.swade.fields import DamageField, DieField
from rolls.dialogs.forms import ReasonForm
from rolls.swade.forms.attack import range_field
from rolls.swade.forms.dice import DiceForm
from rules.limits import MAX_DICE
from rules.notation import Damage, parse_damage
from rules.swade.trait import STANDARD_TARGET


class GrenadeForm(DiceForm, ReasonForm):
    submit = _("Roll")
    imposed_trait = "athletics"

    damage = DamageField(label=_("Damage dice"), required=True, initial="3d6")
    ap = NumberField(label=_("AP"), max_value=50, empty=0)
    range = range_field()
    countdown = forms.BooleanField(
        label=_("Count down first"),
        required=False,
        help_text=_("Smarts. On a critical failure it goes off in the hand."),
    )
    smarts = DieField(label=_("Smarts"), initial="d6")

    field_order = ["reason"]

    def prepare(self) -> None:
        super().prepare()
        if self.profile.has_traits:
            self.drop("smarts")
        self.initial["reason"] = _("Grenade")
        thrown = [each for each in self.profile.sheet.weapons if each.skill == "athletics"]
        if carried := next((each for each in thrown if not parse_damage(each.damage).strength), None):
            self.initial.update({"reason": carried.name, "damage": carried.damage, "ap": carried.ap})
        self.warn_if_unfit()
        self.warn_if_spent()

    def clean_damage(self) -> Damage:
        damage = self.cleaned_data["damage"]
        if damage.strength or len(damage.dice) > MAX_DICE // 2:
            raise forms.ValidationError(_("A grenade's damage is dice alone, 50 at most, such as 3d6."))
        return damage

    def declared(self) -> tuple[str, dict[str, Any]]:
        defence = {"difficulty": STANDARD_TARGET, "toughness": None, "armor": 0}
        return "swade.attack", self.roller() | defence | {"range": self.cleaned_data["range"] or "short"}
