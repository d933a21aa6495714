from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from pydantic import BaseModel, JsonValue

from characters.bonuses import Source, total
from characters.conditions import Condition, StockCondition, sources_of
from characters.features import Feature, KnownFeature, counted
from characters.models import Character
from characters.saved_rolls import SavedRoll
from characters.sheets import BaseSheet
from games.lazy_text import LazyText

SheetT = TypeVar("SheetT", bound=BaseSheet, covariant=True)
StateT = TypeVar("StateT", bound=BaseModel, covariant=True)


class BaseProfile(Generic[SheetT, StateT]):
    """A character's sheet and live state read together: the numbers as they stand now."""

    system_key: ClassVar[str]
    sheet_model: type[SheetT]
    state_model: type[StateT]
    known_features: ClassVar[Mapping[str, KnownFeature]] = {}
    stock_conditions: ClassVar[Mapping[str, StockCondition]] = {}

    def __init__(self, character: Character) -> None:
        self.character = character
        self.has_sheet = bool(character.sheet)
        self.state = self.state_model.model_validate(character.state)

    @cached_property
    def sheet(self) -> SheetT:
        return self.sheet_model.model_validate(self.character.sheet)

    @cached_property
    def conditions(self) -> list[Condition]:
        stored = [Condition.model_validate(each) for each in self.character.state.get("conditions", [])]
        return [each for each in stored if not each.is_left_behind(self.character.scenes_left)]

    def has(self, condition: str) -> bool:
        return any(each.key == condition for each in self.passing)

    @cached_property
    def lasting(self) -> list[Source]:
        """Its features. Most who are only looked at have none, and their sheets need not be read."""
        features = [Feature.model_validate(each) for each in self.character.sheet.get("features", [])]
        return [each.source for each in counted(features, self.known_features)]

    @cached_property
    def passing(self) -> list[Source]:
        """Its conditions."""
        return sources_of(self.conditions, self.stock_conditions, self.character.condition_names)

    @property
    def sources(self) -> list[Source]:
        return self.lasting + self.passing

    def bonus(self, to: str) -> int:
        return total(self.sources, to)

    def conditions_shown(self) -> dict[str, JsonValue]:
        """For `Speaker.shown`: each by its keyword, or by its name if that was typed."""
        names = self.character.condition_names
        shown: list[JsonValue] = list(dict.fromkeys(names.get(each.key, each.key) for each in self.conditions))
        return {"conditions": shown} if shown else {}

    @property
    def saved_dice(self) -> Sequence[SavedRoll]:
        return ()

    @property
    def epithet(self) -> LazyText:
        """What the character is, in a word or two, for those who see its sheet."""
        return ""


AnyProfile = BaseProfile[BaseSheet, BaseModel]
