from collections.abc import Callable, Iterator, Mapping
from typing import Generic, Protocol, TypeVar

from django.core.exceptions import ImproperlyConfigured

V = TypeVar("V")


class Named(Protocol):
    @classmethod
    def key(cls) -> str: ...


class Registry(Mapping[str, V], Generic[V]):
    """Things by the name under which they are stored or linked to. A name is taken once."""

    def __init__(self, what: str) -> None:
        self.what = what
        self._by_name: dict[str, V] = {}

    def add(self, name: str, value: V) -> None:
        if name in self._by_name:
            raise ImproperlyConfigured(f"{name!r} already has its {self.what}.")
        self._by_name[name] = value

    def register(self, *owners: type[Named]) -> Callable[[V], V]:
        """A decorator: this is for these moves, kinds of entry or prompts."""

        def decorate(value: V) -> V:
            for owner in owners:
                self.add(owner.key(), value)
            return value

        return decorate

    def __getitem__(self, name: str) -> V:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)
