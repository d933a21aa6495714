"""Django takes longer to build an audience rule than the database takes to answer it, so each is built once.

Only the query is kept, and never its rows. The rule is given bare seats, so it can depend on nothing outside the key.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, wraps
from typing import NamedTuple, Self, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet

from games.models import Campaign, Seat

ModelT = TypeVar("ModelT", bound=Model)
Seats = Sequence[Seat]
# Of each rule.
MOST_KEPT = 100


class _Key(NamedTuple):
    seat: UUID
    campaign: UUID
    role: str

    @classmethod
    def of(cls, seat: Seat) -> Self:
        return cls(seat.id, seat.campaign_id, seat.role)

    def bare_seat(self) -> Seat:
        return Seat(pk=self.seat, campaign=Campaign(pk=self.campaign), role=self.role)


def kept_for_seats(rule: Callable[[Seats], QuerySet[ModelT]]) -> Callable[[Seats], QuerySet[ModelT]]:
    @lru_cache(MOST_KEPT)
    def build(*keys: _Key) -> QuerySet[ModelT]:
        return rule([key.bare_seat() for key in keys])

    @wraps(rule)
    def copy(seats: Seats) -> QuerySet[ModelT]:
        return build(*map(_Key.of, seats)).all()

    return copy


def kept_for_seat(rule: Callable[[Seat], QuerySet[ModelT]]) -> Callable[[Seat], QuerySet[ModelT]]:
    kept = kept_for_seats(lambda seats: rule(seats[0]))
    return lambda seat: kept([seat])
