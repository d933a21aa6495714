"""What the sheets of every system have in common."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Self
from uuid import uuid4

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from games.limits import NAME_LENGTH, POST_LENGTH

MAX_ROWS = 40
Prose = Annotated[str, Field(max_length=POST_LENGTH)]

ID_PATTERN = r"^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$"


class SheetItem(BaseModel):
    """Something that a user named, like a weapon. Its id stands for it in the ledger's body."""

    model_config = ConfigDict(extra="forbid")

    id: str = Field(default_factory=lambda: str(uuid4()), pattern=ID_PATTERN)
    name: str = Field(min_length=1, max_length=NAME_LENGTH)

    def __str__(self) -> str:
        return self.name


class BaseSheet(BaseModel):
    model_config = ConfigDict(extra="forbid")

    # The fields that hold typed words, which stay out of effects.
    WORDS: ClassVar[set[str]] = set()

    @classmethod
    def blank(cls) -> Self:
        """What a first edit starts from. Whatever that edit leaves out stays unknown."""
        return cls.model_validate({"traits": {}})

    def numbers(self) -> dict[str, JsonValue]:
        """Every field except typed text, under the field names that effects use."""
        return dict(self._flatten("sheet", self.model_dump()))

    def labels(self) -> dict[str, str]:
        return {row.id: row.name for _field, rows in self if isinstance(rows, list) for row in rows}

    def starting_state(self) -> dict[str, JsonValue]:
        return {}

    def misfit(self, state: Mapping[str, Any]) -> str:
        """Why the live state would not fit this sheet, if it would not."""
        return ""

    def _flatten(self, path: str, value: Any) -> Iterator[tuple[str, Any]]:
        if isinstance(value, list):
            value = {row.get("id", place): row for place, row in enumerate(value)}
        if isinstance(value, dict):
            for key, item in value.items():
                if key not in ("id", "name", "note", *self.WORDS):
                    yield from self._flatten(f"{path}.{key}", item)
        elif value is not None:
            yield path, value
