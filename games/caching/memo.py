from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    """What one process has already drawn. The key holds all that the drawing depends on, so nothing goes stale."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: dict[Hashable, T] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._kept

    def get(self, key: Hashable, draw: Callable[[], T]) -> T:
        if (drawn := self._kept.get(key)) is None:
            if len(self._kept) >= self._size:
                self._kept.clear()
            drawn = self._kept[key] = draw()
        return drawn
