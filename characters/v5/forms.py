from collections.abc import Iterable, Mapping
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from characters import bonus_forms
from characters.fields import NumberField
from characters.sections import GroupedForm, RowForm, SectionForm, SheetForm, StartingValue
from characters.v5 import names
from characters.v5.armory import stock_choices, stock_weapon
from characters.v5.fields import DotsField
from characters.v5.merits import MERITS
from characters.v5.sheet import LEAST_TRAITS, MAX_BOXES, MAX_DOTS, Sheet
from games.fields import ProseField, set_choices
from games.lazy_text import LazyText


def _boxes(label: LazyText, **kwargs: Any) -> NumberField:
    return NumberField(label=label, min_value=1, max_value=MAX_BOXES, **kwargs)


def _sorted_skills() -> list[tuple[str, LazyText]]:
    return sorted(names.SKILLS.items(), key=lambda skill: str(skill[1]))


def _stock_weapon_field(label: LazyText) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=lambda: [("", "—"), *stock_choices()])


class StatsForm(SectionForm):
    starts = (
        StartingValue(
            field="starting_humanity",
            state="humanity",
            marks="stains",
            too_late=_("Play has moved Humanity, so only the GM sets it, by adjusting the state."),
        ),
    )

    vampire = forms.BooleanField(label=_("Vampire"), required=False, help_text=_("Untick it for a mortal."))
    clan = forms.CharField(label=_("Clan"), required=False, max_length=80)
    blood_potency = DotsField(label=_("Blood Potency"))
    starting_humanity = DotsField(label=_("Starting Humanity"), empty=7, drawn=MAX_DOTS)
    health = _boxes(_("Health"), help_text=_("Empty: Stamina + 3."))
    willpower = _boxes(_("Willpower"), help_text=_("Empty: Composure + Resolve."))
    armor = forms.ChoiceField(label=_("Armor"), choices=list(names.ARMORS.items()))
    rapid_reflexes = forms.BooleanField(
        label=_("Rapid Reflexes"), required=False, help_text=_("No −2 for having no cover.")
    )


class TraitsForm(GroupedForm):
    hint = _("The pencil is for more than five dots.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for category, attributes in names.ATTRIBUTES_BY_CATEGORY.items():
            self._add_dots(names.ATTRIBUTE_GROUPS[category], attributes.items())
        for category, skills in names.SKILLS_BY_CATEGORY.items():
            self._add_dots(names.SKILL_GROUPS[category], sorted(skills.items(), key=lambda skill: str(skill[1])))

    def _add_dots(self, title: LazyText, traits: Iterable[tuple[str, LazyText]]) -> None:
        self.add_group(title, {key: DotsField(label=name, zero="") for key, name in traits})

    @classmethod
    def read(cls, sheet: Sheet) -> Mapping[str, object]:
        return {key: dots for key, dots in (sheet.traits or LEAST_TRAITS).items() if dots}

    def changes(self) -> dict[str, Any]:
        traits = dict(self.sheet.traits or LEAST_TRAITS)
        for key in self.edited():
            traits[key] = self.cleaned_data[key]
            if key in names.SKILLS and not traits[key]:
                del traits[key]
        return {"traits": traits}


class PoolsForm(SectionForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A skill's pool that was emptied meanwhile still has a field, for whoever was changing it.
        sent = [key for key in names.SKILLS if key in self.data]
        for key in [*names.CATEGORIES, *self.sheet.pools, *sent]:
            self.fields[key] = NumberField(label=names.VOCABULARY[key], min_value=1, max_value=30)

    @classmethod
    def read(cls, sheet: Sheet) -> Mapping[str, object]:
        return sheet.pools

    def changes(self) -> dict[str, Any]:
        return {"pools": {key: dice for key, dice in self.cleaned_data.items() if dice}}


class SpecialtyForm(RowForm):
    skill = forms.ChoiceField(label=_("Skill"), choices=lambda: [("", "—"), *_sorted_skills()])


class DisciplineForm(RowForm):
    dots = DotsField(label=_("Dots"), empty=1)


class WeaponForm(RowForm):
    stock = _stock_weapon_field(_("From the table"))
    way = forms.ChoiceField(label=_("Used as"), choices=list(names.WAYS.items()), initial="melee_weapon")
    damage = NumberField(label=_("Damage"), max_value=10, empty=0)
    type = forms.ChoiceField(label=_("Type of damage"), choices=list(names.DAMAGE_TYPES.items()), initial="lethal")
    large = forms.BooleanField(label=_("Large firearm"), required=False)

    field_order = ["stock"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required = not self["stock"].data
        if self.is_stored:
            del self.fields["stock"]

    def changes(self) -> dict[str, Any]:
        row = super().changes()
        if stock := row.pop("stock", ""):
            return stock_weapon(stock).model_dump() | {field: row[field] for field in ("id", "name") if row[field]}
        return row


class PowersForm(SectionForm):
    powers = ProseField(label=_("Powers"), rows=4, markdown=False)
    merits = ProseField(label=_("Merits and flaws"), rows=4, markdown=False)


class MeritForm(bonus_forms.FeatureForm):
    known_features = MERITS

    def targets(self) -> bonus_forms.Targets:
        return names.bonus_targets()

    def scopes(self) -> bonus_forms.Targets:
        return {_("Attributes"): names.ATTRIBUTES, _("Skills"): dict(_sorted_skills())}


class RecognisedForm(bonus_forms.RecognisedForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A power goes by its name alone, since its bonuses depend on the dots in its discipline.
        powers = {each.known: each.name for each in self.sheet.recognised_powers()}
        chosen = cast(forms.MultipleChoiceField, self.fields["chosen"])
        set_choices(chosen, (dict(cast(Iterable[tuple[str, str]], chosen.choices)) | powers).items())

    def targets(self) -> bonus_forms.Targets:
        return names.bonus_targets()


class BeliefsForm(SectionForm):
    predator_type = forms.CharField(label=_("Predator type"), required=False, max_length=80)
    convictions = ProseField(label=_("Convictions"), rows=3, markdown=False)
    touchstones = ProseField(label=_("Touchstones"), rows=3, markdown=False)


class QuickNpcForm(SheetForm):
    vampire = forms.BooleanField(label=_("Vampire"), required=False)
    physical = _boxes(_("Physical"), initial=4, required=True)
    social = _boxes(_("Social"), initial=3, required=True)
    mental = _boxes(_("Mental"), initial=3, required=True)
    health = _boxes(_("Health"), initial=6, required=True)
    willpower = _boxes(_("Willpower"), initial=3, required=True)
    weapon = _stock_weapon_field(_("Weapon"))
    armor = forms.ChoiceField(label=_("Armor"), choices=list(names.ARMORS.items()))

    def changes(self) -> dict[str, Any]:
        typed = dict(self.cleaned_data)
        weapons = [stock_weapon(key).model_dump()] if (key := typed.pop("weapon")) else []
        return {"pools": {category: typed.pop(category) for category in names.CATEGORIES}, "weapons": weapons, **typed}
