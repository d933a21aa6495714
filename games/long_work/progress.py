from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


class Progress:
    """Counts the steps of some work, and reports each whole percent."""

    def __init__(self, report: Callable[[int], None] = lambda percent: None) -> None:
        self._report = report
        self._expected = self._done = self._percent = 0

    def expect(self, steps: int) -> None:
        self._expected += steps

    def advance(self, steps: int) -> None:
        self._done += steps
        # Play goes on meanwhile, so there may be more steps than were expected.
        percent = 100 * self._done // max(self._expected, self._done, 1)
        if percent > self._percent:
            self._percent = percent
            self._report(percent)

    def counting(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            yield item
            self.advance(1)
