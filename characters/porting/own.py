"""Reading back what `export.py` writes."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from characters.porting.documents import Node, wrong_value
from characters.porting.errors import Unreadable
from characters.porting.export import FORMAT, VERSION
from characters.porting.formats import importers
from characters.porting.imported import Imported, validating
from characters.sheets import BaseSheet, Prose
from characters.systems import sheet_system
from games.limits import NAME_LENGTH


class Version1(BaseModel):
    system: str
    name: str = Field(max_length=NAME_LENGTH, pattern=r"\S")
    npc: bool = False
    description: Prose = ""
    gear: Prose = ""
    notes: Prose = ""
    secret_defences: bool = False
    sheet: dict[str, Any]
    state: dict[str, Any] = {}


def read(document: Node) -> Imported | None:
    if document["format"].value != FORMAT:
        return None
    if document["version"].number() > VERSION:
        raise Unreadable(_("This file comes from a newer Cubilete. This site must be updated to read it."))
    return from_export(document.value)


def from_export(export: dict[str, Any]) -> Imported:
    if (system := str(export.get("system", ""))) not in settings.GAME_SYSTEMS:
        raise wrong_value("system", system)
    with validating(system):
        file = Version1.model_validate(export)
        sheet = sheet_system(system).sheet.model_validate(file.sheet) if file.sheet else None
        state = importers(system).portable(file.state) if sheet else {}
    if sheet:
        _check(sheet, state)
    words = sheet_system(system).vocabulary
    left = [str(words.get(field, field)) for field, value in file.state.items() if value and field not in state]
    warning = _("This stays behind in the old campaign: %(fields)s.") % {"fields": ", ".join(left)}
    return Imported(
        source="Cubilete",
        sheet=sheet,
        state=state,
        warnings=[warning] if left else [],
        **file.model_dump(exclude={"sheet", "state"}),
    )


def _check(sheet: BaseSheet, state: dict[str, Any]) -> None:
    if misfit := sheet.misfit(state):
        raise Unreadable(misfit)
    # The ledger names a row by its id.
    ids = [row.id for _field, rows in sheet if isinstance(rows, list) for row in rows]
    if repeated := next((id for id in ids if ids.count(id) > 1), None):
        raise wrong_value("id", repeated)
