"""An effect in words."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from characters.systems import SheetSystem


def field_name(system: SheetSystem, field: str, labels: Mapping[str, str]) -> str:
    parts = [part for part in field.split(".") if part not in ("sheet", "traits")]
    return " · ".join(str(labels.get(part) or system.vocabulary.get(part, "…")) for part in parts)


def value_name(system: SheetSystem, value: Any, labels: Mapping[str, str]) -> str:
    if value is None or value == []:
        return "—"
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list):
        return ", ".join(value_name(system, item, labels) for item in value)
    if isinstance(value, dict):
        return " · ".join(value_name(system, item, labels) for _key, item in sorted(value.items()))
    return str(labels.get(value) or system.vocabulary.get(value, value))
