from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from pydantic import JsonValue

from characters import bonus_forms
from characters.models import Character
from characters.other import forms
from characters.other.profile import Profile
from characters.other.sheet import Sheet, State
from characters.saved_rolls import ALL_DICE
from characters.sections import RowsSection, Section
from characters.systems import SheetSystem
from games.lazy_text import LazyText

FALLEN: dict[str, LazyText] = {"out_of_action": _("Out of action"), "dead": _("Dead")}
VOCABULARY: dict[str, LazyText] = {
    **bonus_forms.VOCABULARY,
    **FALLEN,
    ALL_DICE: _("Every roll"),
    "actions": _("Saved rolls"),
    "dice": _("Dice"),
    "target": _("Difficulty"),
    "under": _("That or less"),
    "counters": _("Counters"),
    "start": _("It starts at"),
    "maximum": _("Maximum"),
    "shown": _("Everyone sees it"),
    "initiative": _("Initiative"),
}


def shown(character: Character) -> dict[str, JsonValue]:
    profile = Profile(character)
    state: dict[str, JsonValue] = {field: True for field in FALLEN if character.state.get(field)}
    if counters := [str(each) for each in profile.counters if each.counter.shown]:
        state["counters"] = list(counters)
    return state | profile.conditions_shown()


def tags(state: Mapping[str, Any]) -> list[str]:
    if state.get("dead"):
        return [str(FALLEN["dead"])]
    return [*state.get("counters", []), *(str(name) for field, name in FALLEN.items() if state.get(field))]


def bonus_targets(sheet: Sheet) -> bonus_forms.Targets:
    return {_("The total of"): {ALL_DICE: VOCABULARY[ALL_DICE], **{each.id: each.name for each in sheet.actions}}}


SYSTEM = SheetSystem(
    sheet=Sheet,
    defaults=State().model_dump(),
    profile=Profile,
    sections=[
        RowsSection("actions", _("Saved rolls"), forms.SavedRollForm),
        RowsSection("counters", _("Counters"), forms.CounterForm),
        Section("initiative", _("Initiative"), forms.InitiativeForm),
        Section("text", _("The rest of the sheet"), forms.TextForm),
    ],
    quick_npc=forms.QuickNpcForm,
    shown=shown,
    tags=tags,
    conditions=FALLEN,
    reminders=(),
    fallen=FALLEN,
    bonus_targets=bonus_targets,
    stock_conditions={},
    vocabulary=VOCABULARY,
)
