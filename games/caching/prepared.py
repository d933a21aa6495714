"""Queries that are compiled once. On the busiest pages, building a query costs ten times as much as running it.

Only SQL text is kept, never rows, so nothing here can go stale or reach the wrong reader.
"""

import copy
import secrets
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

from games.models import Campaign, Seat

Row = TypeVar("Row")

# A value that no query holds by chance, for each type of argument.
STAND_INS: dict[type, Callable[[], Any]] = {
    int: lambda: 2**30 + secrets.randbelow(2**30),
    str: lambda: secrets.token_hex(8),
    UUID: uuid4,
    datetime: lambda: datetime(2001, 1, 1, tzinfo=UTC) + timedelta(seconds=secrets.randbelow(2**28)),
}


def fetch(build: Callable[..., QuerySet[Any, Row]], *arguments: Any, **constants: Any) -> list[Row]:
    """The same rows as `list(build(*arguments, **constants))`.

    `build` runs once, on stand-ins for the arguments, so it may only compare columns with them. An argument is a
    number, a string, a UUID, a moment, a saved model or a list of those. Of a seat, its campaign and role count too.
    """
    if build.__closure__:
        raise TypeError("Whatever a prepared query depends on must be one of its arguments.")
    values: list[Any] = []
    shape = tuple(_shape(argument, values) for argument in arguments)
    statement = _statement(_ByCode(build), shape, tuple(constants.items()))
    return statement.run(values) if statement else []


def first(build: Callable[..., QuerySet[Any, Row]], *arguments: Any) -> Row | None:
    return next(iter(fetch(build, *arguments)), None)


def _shape(argument: Any, values: list[Any]) -> Any:
    """What the SQL's text depends on. What only its parameters depend on is added to `values`."""
    if isinstance(argument, list):
        # A list is only ever an IN, so repeats change nothing, and a few lengths then serve for all.
        padding = argument[-1:] * ((1 << (len(argument) - 1).bit_length()) - len(argument))
        return list, tuple(_shape(each, values) for each in argument + padding)
    if isinstance(argument, Seat):
        values += [argument.pk, argument.campaign_id]
        return Seat, str(argument.role)
    if isinstance(argument, Model):
        return type(argument), _shape(argument.pk, values)
    values.append(argument)
    return type(argument), None


def _stand_in(shape: Any, values: list[Any]) -> Any:
    kind, inner = shape
    if kind is list:
        return [_stand_in(each, values) for each in inner]
    if kind is Seat:
        values += [uuid4(), uuid4()]
        return Seat(pk=values[-2], campaign=Campaign(pk=values[-1]), role=inner)
    if issubclass(kind, Model):
        return kind(pk=_stand_in(inner, values))
    values.append(STAND_INS[kind]())
    return values[-1]


def _as_parameters(values: list[Any]) -> Iterator[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    for value in values:
        if isinstance(value, datetime):
            yield connection.ops.adapt_datetimefield_value(value)
        else:
            yield value.hex if isinstance(value, UUID) and not connection.features.has_native_uuid_field else value


class _ByCode:
    """A lambda is a new object at each call, but its code is the same."""

    def __init__(self, build: Callable[..., Any]) -> None:
        self.build = build

    def __hash__(self) -> int:
        return id(self.build.__code__)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByCode) and other.build.__code__ is self.build.__code__


class _Statement:
    def __init__(self, queryset: QuerySet[Any, Any], stand_ins: list[Any]) -> None:
        self.queryset = queryset
        # A related manager would hand its stand-in to every row.
        queryset._known_related_objects = {}  # type: ignore[attr-defined]
        self.compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()
        positions = {value: index for index, value in enumerate(_as_parameters(stand_ins))}
        self.sources = [positions.get(parameter) for parameter in self.parameters]

    def run(self, values: list[Any]) -> list[Any]:
        given = list(_as_parameters(values))
        parameters = [kept if at is None else given[at] for kept, at in zip(self.parameters, self.sources, strict=True)]
        # Shallow copies, since threads share the statement and each has its own connection.
        compiler: Any = copy.copy(self.compiler)
        compiler.connection, compiler.as_sql = connections[DEFAULT_DB_ALIAS], lambda: (self.sql, parameters)
        query: Any = copy.copy(self.queryset.query)
        query.get_compiler = lambda *args, **kwargs: compiler
        queryset: Any = object.__new__(type(self.queryset))
        vars(queryset).update(vars(self.queryset), _query=query)
        return list(queryset)


@lru_cache(400)
def _statement(code: _ByCode, shape: tuple[Any, ...], constants: tuple[tuple[str, Any], ...]) -> _Statement | None:
    stand_ins: list[Any] = []
    arguments = [_stand_in(each, stand_ins) for each in shape]
    try:
        return _Statement(code.build(*arguments, **dict(constants)), stand_ins)
    except EmptyResultSet:
        return None
