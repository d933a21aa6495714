from collections.abc import Iterator
from datetime import tzinfo

from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from archive.book import Book
from archive.zipping import zipped
from games.audience import Reader
from games.views.access import for_members


@require_safe
@for_members
def archive(request: HttpRequest, reader: Reader) -> StreamingHttpResponse:
    chunks = _localised(zipped(Book(reader).files()), translation.get_language(), timezone.get_current_timezone())
    disposition = content_disposition_header(True, f"{reader.campaign.slug}.zip")
    return StreamingHttpResponse(chunks, content_type="application/zip", headers={"Content-Disposition": disposition})


def _localised(chunks: Iterator[bytes], language: str | None, zone: tzinfo) -> Iterator[bytes]:
    """A stream is drawn after the middleware has put the reader's preferences away."""
    while True:
        with translation.override(language), timezone.override(zone):
            chunk = next(chunks, None)
        if chunk is None:
            return
        yield chunk
