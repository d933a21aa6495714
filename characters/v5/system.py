from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from pydantic import JsonValue

from characters import bonus_forms
from characters.models import Character
from characters.sections import RowsSection, Section
from characters.systems import SheetSystem
from characters.v5 import forms, names, power_forms
from characters.v5.known_powers import POWERS
from characters.v5.merits import MERITS
from characters.v5.profile import DOWN, Profile
from characters.v5.sheet import HouseRules, Permissions, Sheet, State

CONDITIONS = {
    "impaired": _("Impaired"),
    "grappled": _("Grappled"),
    "surprised": _("Taken by surprise"),
    **{field: names.STATE[field] for field in ("frenzied", "unconscious", "torpor", "staked", "dead")},
}
KNOWN_BY_NAME = {key: each.name for table in (MERITS, POWERS) for key, each in table.items()}


def shown(character: Character) -> dict[str, JsonValue]:
    profile = Profile(character)
    state = profile.state.model_dump() | {
        # An NPC's Hunger would give away what it is.
        "hunger": profile.hunger if character.speaker.is_pc else 0,
        "impaired": not profile.health.unmarked and not profile.is_down,
        "grappled": bool(profile.state.grappled_by),
        "surprised": bool(profile.state.surprised_by),
    }
    return {field: state[field] for field in ("hunger", *CONDITIONS) if state[field]} | profile.conditions_shown()


def tags(state: Mapping[str, Any]) -> list[str]:
    if state.get("dead"):
        return [str(CONDITIONS["dead"])]
    hunger = [f"{names.STATE['hunger']} {state['hunger']}"] if state.get("hunger") else []
    return hunger + [str(name) for condition, name in CONDITIONS.items() if state.get(condition)]


SYSTEM = SheetSystem(
    sheet=Sheet,
    defaults=State().model_dump() | HouseRules().model_dump() | Permissions().model_dump(),
    profile=Profile,
    sections=[
        Section("stats", _("Nature and tracks"), forms.StatsForm),
        Section("traits", _("Attributes and skills"), forms.TraitsForm),
        Section("pools", _("Pools"), forms.PoolsForm),
        RowsSection("specialties", _("Specialties"), forms.SpecialtyForm),
        RowsSection("disciplines", _("Disciplines"), forms.DisciplineForm),
        RowsSection("weapons", _("Weapons"), forms.WeaponForm),
        Section("powers", _("Powers, merits and flaws"), forms.PowersForm),
        RowsSection("actions", _("Powers"), power_forms.PowerForm),
        RowsSection("features", _("Merits and flaws"), forms.MeritForm),
        Section("recognised", _("Merits and powers that the sheet knows"), forms.RecognisedForm),
        Section("beliefs", _("Hunt and convictions"), forms.BeliefsForm),
    ],
    quick_npc=forms.QuickNpcForm,
    shown=shown,
    tags=tags,
    conditions=CONDITIONS,
    reminders=("frenzy_due", "dying"),
    fallen=DOWN,
    references=("grappled_by", "surprised_by"),
    bonus_targets=lambda sheet: names.bonus_targets(),
    stock_conditions=Profile.stock_conditions,
    vocabulary=bonus_forms.VOCABULARY | names.VOCABULARY | KNOWN_BY_NAME,
)
