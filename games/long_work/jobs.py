from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from uuid import UUID

from django.http import QueryDict
from django.utils import timezone, translation

from games.audience import Reader
from games.errors import Hidden
from games.long_work.progress import Progress
from games.models import Campaign, Seat
from games.models.campaigns import VISITOR_ID

# It must be a function of a module, so that another process can find it by name.
Work = Callable[[Reader, QueryDict, Progress], Iterable[str | bytes]]

PIECE_BYTES = 64 * 1024


@dataclass(frozen=True)
class Job:
    """All that the work needs of its request, since it is done after the middleware has finished."""

    work: Work
    campaign_id: UUID
    seat_id: UUID
    query: str
    language: str
    time_zone: str

    def pieces(self, progress: Progress) -> Iterator[bytes]:
        reader = self._reader()
        with translation.override(self.language), timezone.override(self.time_zone):
            piece = bytearray()
            for chunk in self.work(reader, QueryDict(self.query), progress):
                piece += chunk.encode() if isinstance(chunk, str) else chunk
                if len(piece) >= PIECE_BYTES:
                    yield bytes(piece)
                    piece.clear()
            yield bytes(piece)

    def _reader(self) -> Reader:
        """Read again, since the seat or the campaign may have changed while the job waited."""
        if self.seat_id == VISITOR_ID:
            reader = Reader.as_visitor(Campaign.objects.get(pk=self.campaign_id))
        else:
            seat = Seat.objects.select_related("campaign", "user").filter(pk=self.seat_id, closed_at=None).first()
            reader = Reader(seat) if seat else None
        if not reader:
            raise Hidden
        return reader
