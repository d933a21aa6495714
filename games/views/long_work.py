from collections.abc import Iterator

from django.conf import settings
from django.db.models import Manager
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from games.audience import Reader
from games.long_work import line
from games.long_work.apart import pieces_from_another_process
from games.long_work.jobs import Job, Work
from games.long_work.progress import Progress
from games.long_work.status import WAITING, Status
from games.models import Campaign
from games.views.http import unindexed


def download(
    request: HttpRequest, reader: Reader, work: Work, *, name: str, content_type: str
) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    pieces = output_of(request, reader, work)
    return unindexed(StreamingHttpResponse(pieces, content_type=content_type, headers=headers))


def output_of(request: HttpRequest, reader: Reader, work: Work) -> Iterator[bytes]:
    job = Job(
        work=work,
        campaign_id=reader.campaign.id,
        seat_id=reader.seat.id,
        query=request.GET.urlencode(),
        language=translation.get_language(),
        time_zone=timezone.get_current_timezone_name(),
    )
    if _is_small(reader.campaign):
        return job.pieces(Progress())
    pieces = _in_turn(job, reader.seat.user_id or line.VISITORS, _status_of(request, request.path))
    # This takes its place in the line now, while a refusal can still be a page.
    next(pieces)
    return pieces


def _is_small(campaign: Campaign) -> bool:
    most = settings.ROWS_OF_SHORT_WORK
    kinds: list[Manager] = [campaign.entries, campaign.posts, campaign.images, campaign.lore, campaign.speakers]
    return sum(rows.values("pk")[:most].count() for rows in kinds) < most


def _status_of(request: HttpRequest, path: str) -> Status:
    return Status(request.user.pk or line.VISITORS, path)


def _in_turn(job: Job, user_id: int, status: Status) -> Iterator[bytes]:
    with line.place_in_line(user_id):
        yield b""
        try:
            status.set(WAITING)
            with line.turn_of(user_id):
                status.set(0)
                yield from pieces_from_another_process(job, status.report)
        finally:
            status.clear()


def progress(request: HttpRequest) -> HttpResponse:
    """How far this user's request for the path in `of` has got. A 204 if it is not under way."""
    percent = _status_of(request, request.GET.get("of", "")).percent()
    if percent is None:
        return HttpResponse(status=204)
    if percent == WAITING:
        return JsonResponse({"percent": 0, "text": _("Waiting for others to finish…")})
    return JsonResponse({"percent": percent, "text": _("Under way: %(percent)d %%") % {"percent": percent}})
