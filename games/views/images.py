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
from games.services.images import store_image
from games.views.access import for_members, reader_of
from games.views.http import HtmxRequest


@for_members
def upload(request: HtmxRequest, reader: Reader) -> HttpResponse:
    """Store an image, and answer with the Markdown that shows it."""
    if reader.is_spectator:
        raise Http404
    form = ImageForm(request.POST, request.FILES) if request.method == "POST" else ImageForm()
    text = ""
    if form.is_valid():
        code = f"![]({store_image(seat=reader.seat, content=form.cleaned_data['image']).get_absolute_url()})"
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
        return FileResponse(
            found.file.open(), content_type="image/webp", headers={"Cache-Control": "private, max-age=3600"}
        )
    except FileNotFoundError:
        raise Http404 from None
