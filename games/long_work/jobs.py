from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from uuid import UUID

from django.http import QueryDict
from django.utils import timezone, translation

from games.audience import Reader
from games.errors import Hidden
from games.long_work.progress import Progress
from games.models import Seat

# It must be a function of a module, so that another process can find it by name.
Work = Callable[[Reader, QueryDict, Progress], Iterable[str | bytes]]

PIECE_BYTES = 64 * 1024


@dataclass(frozen=True)
class Job:
    """All that the work needs of its request, since it is done after the middleware has finished."""

    work: Work
    seat_id: UUID
    query: str
    language: str
    time_zone: str

    def pieces(self, progress: Progress) -> Iterator[bytes]:
        # Read again, since the seat may have changed while the job waited.
        seat = Seat.objects.select_related("campaign", "user").filter(pk=self.seat_id, closed_at=None).first()
        if not seat:
            raise Hidden
        with translation.override(self.language), timezone.override(self.time_zone):
            piece = bytearray()
            for chunk in self.work(Reader(seat), QueryDict(self.query), progress):
                piece += chunk.encode() if isinstance(chunk, str) else chunk
                if len(piece) >= PIECE_BYTES:
                    yield bytes(piece)
                    piece.clear()
            yield bytes(piece)
