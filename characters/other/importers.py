"""It reads only Cubilete's own export."""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter

from characters.other.sheet import COUNTER_FIELD, Count, State
from characters.porting.formats import Importers

COUNTS = TypeAdapter(dict[str, Count])


def portable(values: Mapping[str, Any]) -> dict[str, object]:
    counts = COUNTS.validate_python({field: value for field, value in values.items() if COUNTER_FIELD.fullmatch(field)})
    return State.model_validate(values).model_dump(exclude={"conditions"}) | counts


IMPORTERS = Importers(sources=[], of_json=[], portable=portable, summary=lambda character: {"traits": {}})
