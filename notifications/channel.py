"""What the queue asks of a channel, and how a channel says that a message did not go."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from django.db.models import QuerySet

from notifications.models import Delivery

MessageT = TypeVar("MessageT")
ToldT = TypeVar("ToldT")


class Undelivered(Exception):
    """Its text is logged, so it never holds an address."""


class NotNow(Undelivered):
    """It is tried again, and no sooner than `wait`."""

    def __init__(self, reason: str, wait: timedelta = timedelta()) -> None:
        super().__init__(reason)
        self.wait = wait


class Refused(Undelivered):
    """This message will never be taken."""


class Gone(Refused):
    """No message will: the address no longer exists."""


@dataclass
class Written(Generic[MessageT, ToldT]):
    # None if there is no longer anything to say.
    message: MessageT | None
    # What its reader will then have been told.
    told: ToldT


class Channel(ABC, Generic[MessageT, ToldT]):
    name: str
    # A sender holds a delivery this long. If it dies meanwhile, another takes over.
    lease = timedelta(minutes=2)
    give_up_after = timedelta(days=1)

    @abstractmethod
    def deliveries(self) -> QuerySet[Delivery]: ...

    @abstractmethod
    def wanted(self) -> list[Delivery]:
        """A new delivery for everyone who may have news, and has none queued."""

    def held_until(self, delivery: Delivery) -> datetime | None:
        """For one that is due, but should wait all the same."""
        return None

    @abstractmethod
    def write(self, delivery: Delivery) -> Written[MessageT, ToldT]:
        """From what its reader may see at this moment."""

    @abstractmethod
    def send(self, delivery: Delivery, message: MessageT) -> None:
        """Any error but `Refused` has it tried again."""

    @abstractmethod
    def remember(self, delivery: Delivery, told: ToldT) -> None: ...
