"""What every action is made of: a strict input, a function, and a result of plain JSON data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema, ValidationError
from pydantic_core import core_schema

from rules.dice import Dice
from rules.errors import RuleError
from rules.limits import MAX_MODIFIER

Result = dict[str, Any]
Modifier = Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]


class Input(BaseModel):
    """Every reason to refuse an action is checked here, so that none can turn up once a die has been seen."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(dict(data) if isinstance(data, Mapping) else data)
        except ValidationError as error:
            raise _as_rule_error(error) from None


InputT = TypeVar("InputT", bound=Input)


@dataclass(frozen=True, slots=True)
class Action(Generic[InputT]):
    input: type[InputT]
    resolve: Callable[[InputT, Dice], Result]


def written(parse: Callable[[str], object]) -> GetPydanticSchema:
    """Marks a field that arrives as notation. A ledger repeats a few spellings endlessly, hence the cache."""
    schema = core_schema.no_info_after_validator_function(lru_cache(1024)(parse), core_schema.str_schema(strict=True))
    return GetPydanticSchema(lambda _type, _handler: schema.copy())


def invalid(field: str, problem: str) -> RuleError:
    return RuleError("invalid_input", field=field, problem=problem)


def itemize(modifiers: Mapping[str, int]) -> list[Result]:
    return [{"source": source, "value": value} for source, value in modifiers.items() if value]


def _as_rule_error(error: ValidationError) -> RuleError:
    first = error.errors(include_url=False)[0]
    cause = first.get("ctx", {}).get("error")
    if isinstance(cause, RuleError):
        return cause
    return invalid(".".join(map(str, first["loc"])), first["msg"])
