"""The sections of a sheet that play by themselves: features and actions."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters import bonus_forms
from characters.bonus_forms import Targets, add_bonus_fields, as_fields, choices_of, take_bonuses
from characters.bonuses import MAX_BONUS, Bonus
from characters.conditions import MAX_ROUNDS
from characters.fields import NumberField
from characters.swade import known, names
from characters.swade.fields import DamageField
from characters.swade.notation import damage_text
from characters.swade.sheet import POWER_NAMES, POWERS, USUAL_DURATION, Action, Sheet
from games.fields import set_choices
from rules.text import fold

# The others come only from their own moves.
LEFT_BY_ACTIONS = (known.DISTRACTED, known.VULNERABLE, "prone", "entangled", "bound", known.STUNNED)
NEVER_TICKED = {*names.DEFENCES, *names.SPECIAL, "reroll"}


def traits_of(sheet: Sheet) -> Targets:
    skills = names.SKILLS | {skill.id: skill.name for skill in sheet.custom_skills}
    return {
        _("Attributes"): names.ATTRIBUTES,
        _("Skills"): dict(sorted(skills.items(), key=lambda each: fold(str(each[1])))),
    }


def bonus_targets(sheet: Sheet) -> Targets:
    return {_("Rolls"): names.ROLLS, _("Defences"): names.DEFENCES, **traits_of(sheet), _("Special"): names.SPECIAL}


def _refuse_idle_ticks(form: forms.BaseForm, bonuses: Sequence[Bonus]) -> None:
    """Only a roll's dialog has chips, so a bonus to anything else that waits for one would never count."""
    if any(each.ticked and each.to in NEVER_TICKED for each in bonuses):
        form.add_error(None, _("Only a bonus to a roll or to its damage can be ticked."))


class FeatureForm(bonus_forms.FeatureForm):
    known_features = known.FEATURES

    def targets(self) -> Targets:
        return bonus_targets(self.sheet)

    def scopes(self) -> Targets:
        weapons = {each.id: each.name for each in (*self.sheet.weapons, *self.sheet.actions)}
        return {_("Weapons"): weapons, **traits_of(self.sheet)}

    def clean(self) -> None:
        super().clean()
        _refuse_idle_ticks(self, self.bonuses)


class RecognisedForm(bonus_forms.RecognisedForm):
    phrases = names.PHRASES

    def targets(self) -> Targets:
        return bonus_targets(self.sheet)


class ActionForm(bonus_forms.FoldedRowForm):
    stock = forms.ChoiceField(
        label=_("Pick one"),
        required=False,
        choices=[("", "—"), *((key, each.name) for key, each in POWER_NAMES.items())],
        widget=forms.Select({"class": "stock"}),
    )
    trait = forms.ChoiceField(label=names.SHEET["trait"])
    modifier = NumberField(label=names.SHEET["modifier"], min_value=-MAX_BONUS, max_value=MAX_BONUS, empty=0)
    cost = NumberField(label=names.SHEET["cost"], max_value=99, empty=0)
    damage = DamageField(label=_("Damage"), help_text=_("With damage, it is an attack."))
    dice = NumberField(label=names.SHEET["dice"], min_value=1, max_value=6, empty=1)
    ap = NumberField(label=_("AP"), max_value=50, empty=0)
    resisted_by = forms.ChoiceField(
        label=names.SHEET["resisted_by"], required=False, choices=[("", "—"), *names.ATTRIBUTES.items()]
    )
    leaves = forms.ChoiceField(
        label=names.SHEET["leaves"],
        required=False,
        choices=[("", "—"), *((key, known.CONDITIONS[key].name) for key in LEFT_BY_ACTIONS)],
    )
    rounds = NumberField(
        label=_("Rounds that its bonuses last"), min_value=1, max_value=MAX_ROUNDS, empty=USUAL_DURATION
    )
    doubles = forms.BooleanField(label=names.SHEET["doubles"], required=False)

    field_order = ["stock"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        set_choices(self.fields["trait"], choices_of(traits_of(self.sheet)))
        self.fields["name"].required = self.fields["trait"].required = not self["stock"].data
        if self.is_stored:
            del self.fields["stock"]
        add_bonus_fields(self, bonus_targets(self.sheet), given=len(self.initial.get("bonuses", [])))
        self.order_fields([name for name in self.fields if name not in ("rounds", "doubles", "DELETE")])

    @classmethod
    def read(cls, sheet: Action) -> Mapping[str, object]:
        return sheet.model_dump() | as_fields(sheet.bonuses) | {"damage": sheet.damage and damage_text(sheet.damage)}

    def clean(self) -> None:
        self.bonuses = take_bonuses(self)
        _refuse_idle_ticks(self, self.bonuses)
        if self.cleaned_data.get("damage") and self.cleaned_data.get("resisted_by"):
            self.add_error("resisted_by", _("An attack is not resisted. Leave out either this or the damage."))
        if self.cleaned_data.get("leaves") and self.bonuses:
            self.add_error("leaves", _("It leaves either a known condition or bonuses of its own."))

    def changes(self) -> dict[str, Any]:
        row = super().changes()
        if stock := row.pop("stock", ""):
            power = POWERS[stock](row["trait"] or self.sheet.arcane_skill)
            return power.model_dump() | {field: row[field] for field in ("id", "name") if row[field]}
        row["damage"] = str(row["damage"]) if row["damage"] else None
        return row | {"known": self.initial.get("known", ""), "bonuses": [each.model_dump() for each in self.bonuses]}
