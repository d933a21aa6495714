from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.http import require_safe

from games.audience import Reader
from games.views.access import for_members
from games.views.http import download
from operations.archive.book import Book
from operations.archive.zipping import zipped


@require_safe
@for_members
def archive(request: HttpRequest, reader: Reader) -> StreamingHttpResponse:
    return download(zipped(Book(reader).files()), name=f"{reader.campaign.slug}.zip", content_type="application/zip")
