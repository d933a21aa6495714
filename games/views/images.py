from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from accounts.http import SignedInRequest
from games.audience import Reader
from games.errors import Refusal
from games.forms import ImageForm
from games.models import Image
from games.quotas import count_upload
from games.services.images import store_image
from games.views.access import for_members, reader_of
from games.views.http import HtmxRequest
from games.views.pictures import converts_pictures

# An image never changes. Like every page it varies on the cookie, so a browser shows it only to who fetched it.
KEPT_FOR_A_WEEK = "private, max-age=604800, immutable"


@converts_pictures(ImageForm)
@for_members
def upload(request: HtmxRequest, reader: Reader) -> HttpResponse:
    """Store an image, and answer with the Markdown that shows it."""
    if reader.is_spectator:
        raise Http404
    form = ImageForm(request.POST, request.FILES) if request.method == "POST" else ImageForm()
    text = ""
    if form.is_valid():
        stored = store_image(seat=reader.seat, content=form.cleaned_data["image"])
        count_upload(stored)
        code = f"![]({stored.get_absolute_url()})"
        if request.htmx:
            return HttpResponse(code, content_type="text/plain")
        text = _("Paste this into your text: %(code)s") % {"code": code}
    elif request.htmx and form.errors:
        raise Refusal(str(form.errors["image"][0]), status=400)
    return render(
        request, "form_page.html", {"form": form, "title": _("Add an image"), "text": text, "submit": _("Upload")}
    )


@login_required
def image(request: SignedInRequest, uuid: UUID) -> FileResponse:
    found = get_object_or_404(Image, pk=uuid)
    if not reader_of(request, campaign=found.campaign_id).sees_image(found):
        raise Http404
    try:
        return FileResponse(found.file.open(), content_type="image/webp", headers={"Cache-Control": KEPT_FOR_A_WEEK})
    except FileNotFoundError:
        raise Http404 from None
