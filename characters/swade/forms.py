from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.fields import NumberField
from characters.sections import GroupedForm, RowForm, SectionForm, SheetForm
from characters.swade import names
from characters.swade.fields import DamageField, TappedDieField, ToughnessField
from characters.swade.notation import damage_text, die_text
from characters.swade.sheet import LEAST_TRAITS, CustomSkill, Sheet, Weapon
from games.fields import ProseField
from rules.notation import UNSKILLED
from rules.text import fold

WEAPON_SKILLS = [(skill, names.SKILLS[skill]) for skill in ("fighting", "shooting", "athletics")]


def _dice(cleaned: dict[str, Any]) -> dict[str, str]:
    return {key: str(die) for key, die in cleaned.items() if key in names.TRAITS and die not in (None, UNSKILLED)}


class TraitsForm(GroupedForm):
    hint = _("The pencil is for any other die, such as d12+2.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        skills = sorted(names.SKILLS.items(), key=lambda skill: fold(str(skill[1])))
        self.add_group(_("Attributes"), {key: TappedDieField(label=name) for key, name in names.ATTRIBUTES.items()})
        self.add_group(_("Skills"), {key: TappedDieField(label=name, untrained=True) for key, name in skills})

    @classmethod
    def read(cls, sheet: Sheet) -> Mapping[str, object]:
        traits = dict.fromkeys(names.ATTRIBUTES, "d4") | (sheet.traits or LEAST_TRAITS)
        return {key: die_text(die) for key, die in traits.items()}

    def changes(self) -> dict[str, Any]:
        traits = dict(self.sheet.traits or LEAST_TRAITS)
        for key in self.edited():
            die = self.cleaned_data[key]
            if key in names.SKILLS and die in (None, UNSKILLED):
                traits.pop(key, None)
            else:
                traits[key] = str(die)
        return {"traits": traits}


class StatsForm(SectionForm):
    wild_card = forms.BooleanField(label=_("Wild Card"), required=False, help_text=_("Untick it for an Extra."))
    pace = NumberField(label=_("Pace"), max_value=99, empty=6)
    size = NumberField(label=_("Size"), min_value=-4, max_value=30, empty=0)
    parry = NumberField(label=_("Parry"), min_value=1, max_value=50, help_text=_("Empty: worked out for you."))
    toughness = ToughnessField(label=_("Toughness"), help_text=_("With armor. Empty: worked out."))
    parry_bonus = NumberField(label=_("Parry from gear"), min_value=-10, max_value=10, empty=0)
    power_points = NumberField(label=_("Power Points"), max_value=999, empty=0)
    action_cards = NumberField(
        label=_("Action cards drawn"), min_value=1, max_value=3, empty=1, help_text=_("The highest is kept.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for place, name in names.PLACES.items():
            self.fields[place] = NumberField(label=f"{_('Armor')}: {name}", max_value=50, empty=0)

    @classmethod
    def read(cls, sheet: Sheet) -> Mapping[str, object]:
        return sheet.model_dump() | sheet.armor

    def clean(self) -> None:
        """In `8 (2)` the 2 is the torso's armor."""
        typed = self.cleaned_data
        if self.errors:
            return
        typed["toughness"], armor = typed["toughness"]
        is_news = "torso" in self.changed_data or self.has_moved(self.merged("torso"))
        if armor and typed["torso"] not in (0, armor) and is_news:
            self.add_error("torso", _("Toughness says that the armor is %(armor)d.") % {"armor": armor})
        elif armor:
            typed["torso"] = armor

    def changes(self) -> dict[str, Any]:
        stats = dict(self.cleaned_data)
        return {"armor": {place: points for place in names.PLACES if (points := stats.pop(place))}, **stats}


class CustomSkillForm(RowForm):
    die = TappedDieField(label=_("Die"))

    @classmethod
    def read(cls, sheet: CustomSkill) -> Mapping[str, object]:
        return sheet.model_dump() | {"die": die_text(sheet.die)}

    def changes(self) -> dict[str, Any]:
        return super().changes() | {"die": str(self.cleaned_data["die"])}


class WeaponForm(RowForm):
    skill = forms.ChoiceField(label=_("Skill"), choices=WEAPON_SKILLS, initial="fighting")
    damage = DamageField(label=_("Damage"), required=True, help_text=_("Str+d6, or 2d6+1"))
    range = forms.CharField(
        label=pgettext_lazy("of a weapon", "Range"), required=False, max_length=30, help_text="12/24/48"
    )
    rate_of_fire = NumberField(label=_("Rate of fire"), min_value=1, max_value=6, empty=1)
    ap = NumberField(label=_("AP"), max_value=50, empty=0)
    ammunition = NumberField(
        label=_("Ammunition"), min_value=1, max_value=999, help_text=_("Empty: it is not counted.")
    )

    @classmethod
    def read(cls, sheet: Weapon) -> Mapping[str, object]:
        return sheet.model_dump() | {"damage": damage_text(sheet.damage)}

    def changes(self) -> dict[str, Any]:
        return super().changes() | {"damage": str(self.cleaned_data["damage"])}


class EdgesForm(SectionForm):
    edges = ProseField(label=_("Edges"), rows=3, markdown=False)
    hindrances = ProseField(label=_("Hindrances"), rows=3, markdown=False)
    powers = ProseField(label=_("Powers and special abilities"), rows=3, markdown=False)


class QuickNpcForm(SheetForm):
    wild_card = forms.BooleanField(label=_("Wild Card"), required=False)
    die = TappedDieField(label=_("Attributes"), initial="d6", help_text=_("Also Athletics and Notice."))
    fighting = TappedDieField(label=_("Fighting"), untrained=True, initial="d6")
    shooting = TappedDieField(label=_("Shooting"), untrained=True)
    parry = NumberField(label=_("Parry"), min_value=1, max_value=50, help_text=_("Empty: worked out for you."))
    toughness = ToughnessField(label=_("Toughness"), help_text=_("Empty: worked out for you."))
    melee = DamageField(label=_("Melee damage"), initial=_("Str+d6"))
    ranged = DamageField(label=_("Ranged damage"), help_text="2d6")

    def changes(self) -> dict[str, Any]:
        typed = self.cleaned_data
        toughness, armor = typed["toughness"]
        weapons = [(_("Melee weapon"), "fighting", typed["melee"]), (_("Ranged weapon"), "shooting", typed["ranged"])]
        return {
            "wild_card": typed["wild_card"],
            "traits": _dice(dict.fromkeys([*names.ATTRIBUTES, "athletics", "notice"], typed["die"]) | typed),
            "parry": typed["parry"],
            "toughness": toughness,
            "armor": {"torso": armor} if armor else {},
            "weapons": [
                {"name": str(name), "skill": skill, "damage": str(damage)} for name, skill, damage in weapons if damage
            ],
        }
