from collections.abc import Iterator

from django.http import HttpRequest, QueryDict, StreamingHttpResponse
from django.views.decorators.http import require_safe

from games.audience import Reader
from games.long_work.progress import Progress
from games.views.access import for_members
from games.views.long_work import download
from operations.archive.book import Book
from operations.archive.zipping import zipped


@require_safe
@for_members
def archive(request: HttpRequest, reader: Reader) -> StreamingHttpResponse:
    return download(request, reader, zip_book, name=f"{reader.campaign.slug}.zip", content_type="application/zip")


def zip_book(reader: Reader, query: QueryDict, progress: Progress) -> Iterator[bytes]:
    return zipped(Book(reader, progress).files())
