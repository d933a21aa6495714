"""Editing a sheet's powers."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters import bonus_forms
from characters.conditions import ENDS, Until
from characters.fields import NumberField
from characters.v5 import names
from characters.v5.disciplines import DISCIPLINES
from characters.v5.known_powers import POWERS
from characters.v5.sheet import MAX_LEVEL, MAX_ROUSES, Power
from games.fields import set_choices
from games.lazy_text import LazyText
from games.limits import REASON_LENGTH

DURATIONS = (Until.SCENE, Until.FIGHT, Until.TURN_END, Until.GM)


def _trait_field(name: str, *, own_discipline: bool = False) -> forms.ChoiceField:
    def choices() -> list[tuple[str, LazyText]]:
        skills = sorted(names.SKILLS.items(), key=lambda skill: str(skill[1]))
        own = [(names.OWN_DISCIPLINE, names.POWER[names.OWN_DISCIPLINE])] if own_discipline else []
        return [("", "—"), *own, *names.ATTRIBUTES.items(), *skills]

    return forms.ChoiceField(label=names.POWER[name], required=False, choices=choices)


class PowerForm(bonus_forms.FoldedRowForm):
    stock = forms.ChoiceField(label=_("Pick one"), required=False, widget=forms.Select({"class": "stock"}))
    discipline = forms.ChoiceField(label=names.POWER["discipline"], required=False)
    level = NumberField(label=names.POWER["level"], min_value=1, max_value=MAX_LEVEL, empty=1)
    rouses = NumberField(label=names.POWER["rouses"], max_value=MAX_ROUSES, empty=0)
    difficulty = NumberField(label=names.POWER["difficulty"], min_value=1, max_value=30)
    first = _trait_field("first")
    second = _trait_field("second", own_discipline=True)
    their_first = _trait_field("their_first")
    their_second = _trait_field("their_second")
    leaves = forms.ChoiceField(label=names.POWER["leaves"], required=False, choices=[("", "—"), *names.BEARERS.items()])
    until = forms.ChoiceField(
        label=names.POWER["until"],
        required=False,
        initial=Until.SCENE.value,
        choices=[(each.value, ENDS[each]) for each in DURATIONS],
    )
    per_dot = forms.BooleanField(label=names.POWER["per_dot"], required=False)
    note = forms.CharField(label=_("Note"), required=False, max_length=REASON_LENGTH)

    field_order = ["stock", "name", "note"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required = not self["stock"].data
        known = self._known_by_discipline()
        set_choices(self.fields["stock"], [("", "—"), *known])
        if self.sheet.disciplines:
            self.fields["stock"].help_text = _("Powers are listed up to your dots in each discipline.")
        else:
            self.fields["stock"].help_text = _("Add a discipline to the sheet, and its powers are listed here.")
        if self.is_stored:
            del self.fields["stock"]
        set_choices(self.fields["discipline"], [("", "—"), *((each.id, each.name) for each in self.sheet.disciplines)])
        bonus_forms.add_bonus_fields(self, names.bonus_targets(), given=len(self.initial.get("bonuses", [])))
        self.order_fields([name for name in self.fields if name not in ("per_dot", "DELETE")])

    def _known_by_discipline(self) -> list[tuple[LazyText, list[tuple[str, LazyText]]]]:
        groups: list[tuple[LazyText, list[tuple[str, LazyText]]]] = []
        for discipline, name in DISCIPLINES.items():
            learnt = self.sheet.discipline_known_as(discipline)
            dots = learnt.dots if learnt else 0
            powers = [
                (key, each.name) for key, each in POWERS.items() if each.discipline == discipline and each.level <= dots
            ]
            if powers:
                groups.append((name, powers))
        return groups

    @classmethod
    def read(cls, sheet: Power) -> Mapping[str, object]:
        return sheet.model_dump() | bonus_forms.as_fields(sheet.bonuses)

    def clean(self) -> None:
        self.bonuses = bonus_forms.take_bonuses(self)
        row = self.cleaned_data
        if row.get("stock"):
            return
        if (row.get("second") == names.OWN_DISCIPLINE or row.get("per_dot")) and not row.get("discipline"):
            self.add_error("discipline", _("Say which discipline it belongs to."))
        if (row.get("their_first") or row.get("their_second")) and not (row.get("first") or row.get("second")):
            self.add_error("first", _("Only a power that is rolled can be resisted."))
        if self.bonuses and not row.get("leaves"):
            self.add_error("leaves", _("Say who gets the effect."))

    def changes(self) -> dict[str, Any]:
        row = super().changes()
        if stock := row.pop("stock", ""):
            return self.sheet.known_power(stock).model_dump() | {"id": row["id"]}
        return row | {
            "known": self.initial.get("known", ""),
            "until": row["until"] or Until.SCENE.value,
            "bonuses": [each.model_dump() for each in self.bonuses],
        }
