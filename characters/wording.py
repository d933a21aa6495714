"""A game's fields and values in words."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from pydantic import JsonValue

from characters.sheets import ID_PATTERN
from characters.systems import SheetSystem
from games.lazy_text import LazyText
from games.ledger.shapes import Effect


def tags_of(system: SheetSystem, shown: Mapping[str, Any]) -> list[str]:
    if shown.get("dead"):
        return system.tags(shown)
    stock = system.stock_conditions
    conditions = [str(stock[each].name) if each in stock else each for each in shown.get("conditions", [])]
    return conditions + system.tags(shown)


def field_name(system: SheetSystem, field: str, labels: Mapping[str, str]) -> str:
    parts = [part for part in field.split(".") if part not in ("sheet", "traits") and not part.isdigit()]
    return " · ".join(str(labels.get(part) or system.vocabulary.get(part, "…")) for part in parts)


def value_name(system: SheetSystem, value: JsonValue, labels: Mapping[str, str]) -> str:
    if value in (None, "", []):
        return "—"
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list):
        return ", ".join(value_name(system, item, labels) for item in value)
    if isinstance(value, dict) and "key" in value:
        # A condition goes by its name.
        return value_name(system, value["key"], labels)
    if isinstance(value, dict):
        return " · ".join(value_name(system, item, labels) for _key, item in sorted(value.items()))
    # An id whose name has been erased means nothing to a reader.
    unnamed = "…" if re.fullmatch(ID_PATTERN, str(value)) else str(value)
    return str(labels.get(str(value)) or system.vocabulary.get(str(value), unnamed))


def change_names(system: SheetSystem, effect: Effect, labels: Mapping[str, str]) -> list[str]:
    key, before, after = effect.field, effect.before, effect.after
    field = field_name(system, key, labels)
    if key in system.reminders:
        if not after:
            return []
        return [field if after is True else f"{field} {after}"]
    if key in system.conditions:
        return [field if after else _("No longer: %s") % field.lower()]
    if isinstance(before, dict) and isinstance(after, dict):
        # A count for each of some rows of the sheet.
        changed = [id for id in before | after if before.get(id) != after.get(id)]
        return [f"{field} ({labels.get(id, '…')}): {before.get(id, 0)} → {after.get(id, 0)}" for id in changed]
    if isinstance(before, list) and isinstance(after, list):
        old, new = (Counter(value_name(system, each, labels) for each in items) for items in (before, after))
        heading = "" if key == "conditions" else f"{field}: "
        return [*(heading + each for each in new - old), *(_("No longer: %s") % each for each in old - new)]
    if before is None and after == "":
        # A new row's blanks say nothing.
        return []
    if before is None or isinstance(after, bool):
        return [f"{field}: {value_name(system, after, labels)}"]
    return [f"{field}: {value_name(system, before, labels)} → {value_name(system, after, labels)}"]


def in_every_language(names: Mapping[str, LazyText]) -> dict[str, str]:
    """Each key by its name in every language of the site, since people type in either."""
    keys: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            keys |= {str(name): key for key, name in names.items()}
    return keys
