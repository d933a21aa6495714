from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from pydantic import JsonValue

from characters import bonus_forms
from characters.models import Character
from characters.sections import RowsSection, Section
from characters.swade import feature_forms, forms, known, names
from characters.swade.profile import Profile
from characters.swade.sheet import POWER_NAMES, Sheet, State
from characters.systems import SheetSystem

CONDITIONS = ("shaken", "incapacitated", "bleeding", "dead")
KNOWN_NAMES = {
    key: each.name for table in (known.FEATURES, POWER_NAMES, known.CONDITIONS) for key, each in table.items()
}


def shown(character: Character) -> dict[str, JsonValue]:
    state = {field: value for field in ("wounds", "bennies", *CONDITIONS) if (value := character.state.get(field))}
    return state | Profile(character).conditions_shown()


def tags(state: Mapping[str, Any]) -> list[str]:
    if state.get("dead"):
        return [str(names.STATE["dead"])]
    moot = "shaken" if state.get("incapacitated") else ""
    words = [str(names.STATE[condition]) for condition in CONDITIONS if state.get(condition) and condition != moot]
    if wounds := state.get("wounds"):
        words.append(ngettext("%d wound", "%d wounds", wounds) % wounds)
    if bennies := state.get("bennies"):
        words.append(ngettext("%d benny", "%d bennies", bennies) % bennies)
    return words


SYSTEM = SheetSystem(
    sheet=Sheet,
    defaults=State().model_dump(),
    profile=Profile,
    sections=[
        Section("stats", _("Defences and other numbers"), forms.StatsForm),
        Section("traits", _("Attributes and skills"), forms.TraitsForm),
        RowsSection("custom_skills", _("Other skills"), forms.CustomSkillForm),
        RowsSection("weapons", _("Weapons"), forms.WeaponForm),
        RowsSection("actions", _("Powers and other actions"), feature_forms.ActionForm),
        RowsSection("features", _("Edges and hindrances"), feature_forms.FeatureForm),
        Section("recognised", _("Edges and powers that the sheet knows"), feature_forms.RecognisedForm),
        Section("edges", _("Edges and powers as text"), forms.EdgesForm),
    ],
    quick_npc=forms.QuickNpcForm,
    allowance=lambda character: {"bennies": Profile(character).session_bennies},
    has_defences=True,
    shown=shown,
    tags=tags,
    conditions=CONDITIONS,
    reminders=("owes_vigor", "dying"),
    fallen=("incapacitated", "dead"),
    bonus_targets=feature_forms.bonus_targets,
    bonus_phrases=names.PHRASES,
    stock_conditions=Profile.stock_conditions,
    vocabulary=bonus_forms.VOCABULARY | names.VOCABULARY | KNOWN_NAMES,
)
