import shutil

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.models import Campaign

LEAST_FREE_BYTES = 10_000_000


def health(request: HttpRequest) -> HttpResponse:
    """200 if the database answers and the data folder has room, and otherwise 503."""
    Campaign.objects.exists()
    if settings.DATA.exists() and shutil.disk_usage(settings.DATA).free < LEAST_FREE_BYTES:
        return HttpResponse("the disk is full\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")
