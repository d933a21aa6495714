"""Time as a campaign counts it, with or without its weekends."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

SATURDAY = 5


@dataclass(frozen=True)
class Calendar:
    weekends_count: bool
    # A weekend is the player's own.
    zone: ZoneInfo

    def after(self, start: datetime, duration: timedelta) -> datetime:
        for begins, ends in self._days_from(start):
            if duration <= ends - begins:
                break
            duration -= ends - begins
        return begins + duration

    def between(self, start: datetime, end: datetime) -> timedelta:
        counted = timedelta()
        for begins, ends in self._days_from(start):
            if begins >= end:
                break
            counted += min(ends, end) - begins
        return counted

    def _days_from(self, start: datetime) -> Iterator[tuple[datetime, datetime]]:
        """Each day that counts, or what is left of it, in UTC: a local clock skips and repeats hours."""
        begins = start.astimezone(UTC)
        while True:
            day = begins.astimezone(self.zone).date()
            ends = datetime.combine(day + timedelta(days=1), time.min, self.zone).astimezone(UTC)
            if self.weekends_count or day.weekday() < SATURDAY:
                yield begins, ends
            begins = ends
