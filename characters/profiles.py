from functools import cached_property
from typing import Generic, TypeVar

from pydantic import BaseModel

from characters.models import Character
from characters.sheets import BaseSheet
from games.lazy_text import LazyText

SheetT = TypeVar("SheetT", bound=BaseSheet, covariant=True)
StateT = TypeVar("StateT", bound=BaseModel, covariant=True)


class BaseProfile(Generic[SheetT, StateT]):
    """A character's sheet and live state read together: the numbers as they stand now."""

    sheet_model: type[SheetT]
    state_model: type[StateT]

    def __init__(self, character: Character) -> None:
        self.character = character
        self.has_sheet = bool(character.sheet)
        self.state = self.state_model.model_validate(character.state)

    @cached_property
    def sheet(self) -> SheetT:
        return self.sheet_model.model_validate(self.character.sheet)

    @property
    def epithet(self) -> LazyText:
        """What the character is, in a word or two, for those who see its sheet."""
        return ""


AnyProfile = BaseProfile[BaseSheet, BaseModel]
