from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.core.management.base import OutputWrapper

T = TypeVar("T")


def with_progress(lines: Iterable[T], stream: OutputWrapper) -> Iterator[T]:
    """Count lines on a terminal, and stay quiet in a pipe."""
    on_terminal = stream.isatty()
    for count, line in enumerate(lines, 1):
        if on_terminal and count % 1000 == 0:
            stream.write(f"{count:,} lines\r", style_func=str, ending="")
            stream.flush()
        yield line
