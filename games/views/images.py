from uuid import UUID

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from games import audience
from games.audience import Reader
from games.errors import Refusal
from games.forms import ImageForm
from games.models import Image, Invitation
from games.quotas import count_upload
from games.services.images import store_image
from games.views.access import for_members, member_or_visitor, not_for_you, show_to
from games.views.http import HtmxRequest, unindexed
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


def image(request: HttpRequest, uuid: UUID) -> HttpResponseBase:
    found = Image.objects.filter(pk=uuid).first()
    if not found:
        return not_for_you(request)

    def file_for(reader: Reader) -> FileResponse:
        if not reader.sees_image(found):
            raise Http404
        return _file_of(found)

    if reader := member_or_visitor(request, id=found.campaign_id):
        return show_to(request, reader, file_for)
    listed = audience.listed_campaigns().filter(pk=found.campaign_id).first()
    if listed and audience.is_in_pitch(listed, found):
        return unindexed(_file_of(found))
    return not_for_you(request)


def invitation_image(request: HttpRequest, token: str, uuid: UUID) -> HttpResponseBase:
    invitation = get_object_or_404(Invitation, token=token, campaign__put_away=False)
    found = get_object_or_404(Image, pk=uuid)
    if not audience.is_in_pitch(invitation.campaign, found):
        raise Http404
    return unindexed(_file_of(found))


def _file_of(image: Image) -> FileResponse:
    try:
        return FileResponse(image.file.open(), content_type="image/webp", headers={"Cache-Control": KEPT_FOR_A_WEEK})
    except FileNotFoundError:
        raise Http404 from None
