"""What every action is made of: a strict input, a function, and a result of plain JSON data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Generic, Self, TypedDict, TypeVar, cast

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema, ValidationError
from pydantic_core import core_schema

from rules.dice import Dice, ScriptedDice
from rules.errors import RuleError
from rules.limits import MAX_MODIFIER

Modifier = Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]


class Input(BaseModel):
    """Every reason to refuse an action is checked here, so that none can turn up once a die has been seen."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)

    @classmethod
    def read(cls, data: Mapping[str, object]) -> Self:
        try:
            return cls.model_validate(dict(data) if isinstance(data, Mapping) else data)
        except ValidationError as error:
            raise _as_rule_error(error) from None


class NamedModifier(TypedDict):
    source: str
    value: int


InputT = TypeVar("InputT", bound=Input)
# The input as it is stored, and the result. Each is plain JSON data of a declared shape.
GivenT = TypeVar("GivenT", bound=Mapping[str, object])
ResultT = TypeVar("ResultT", bound=Mapping[str, object])
ResultT_co = TypeVar("ResultT_co", bound=Mapping[str, object], covariant=True)


class Action(Generic[GivenT, ResultT]):
    def __init__(
        self,
        name: str,
        input: type[InputT],
        resolve: Callable[[InputT, Dice], ResultT],
        *,
        outcome: Callable[[ResultT], str] = lambda result: "",
    ) -> None:
        """`outcome` gives the word that a result is filed under, for an action that succeeds or fails."""
        self.name, self.outcome = name, outcome
        self.input: type[Input] = input
        self._resolve = resolve

    def __call__(self, given: GivenT) -> "Call[ResultT]":
        return Call(self, given)

    def run(self, given: Mapping[str, object], dice: Dice) -> ResultT:
        """Resolve it, or raise `RuleError` before drawing any die."""
        resolve = cast(Callable[[Input, Dice], ResultT], self._resolve)
        return resolve(self.input.read(given), dice)

    def work_out(self, given: GivenT) -> ResultT:
        """For an input that draws no dice."""
        return self.run(given, ScriptedDice([]))


@dataclass(frozen=True)
class Call(Generic[ResultT_co]):
    """An action with its input, ready for dice."""

    action: Action[Any, ResultT_co]
    input: Mapping[str, object]


def written(parse: Callable[[str], object]) -> GetPydanticSchema:
    """Marks a field that arrives as notation. A ledger repeats a few spellings endlessly, hence the cache."""
    schema = core_schema.no_info_after_validator_function(lru_cache(1024)(parse), core_schema.str_schema(strict=True))
    return GetPydanticSchema(lambda _type, _handler: schema.copy())


def invalid(field: str, problem: str) -> RuleError:
    return RuleError("invalid_input", field=field, problem=problem)


def itemize(modifiers: Mapping[str, int]) -> list[NamedModifier]:
    return [{"source": source, "value": value} for source, value in modifiers.items() if value]


def _as_rule_error(error: ValidationError) -> RuleError:
    first = error.errors(include_url=False)[0]
    cause = first.get("ctx", {}).get("error")
    if isinstance(cause, RuleError):
        return cause
    return invalid(".".join(map(str, first["loc"])), first["msg"])
