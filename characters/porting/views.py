from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.models import Character
from characters.porting import services
from characters.porting.export import export_character
from characters.porting.formats import importers
from characters.porting.forms import CopyForm, PreviewForm, SourceForm
from characters.systems import sheet_system
from characters.views import find_character
from games.audience import Reader
from games.locking import once
from games.models import Seat
from games.views.access import for_members


@for_members
def import_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    """The preview keeps nothing on the server: it sends the text back, which is read again."""
    if reader.is_spectator:
        raise Http404
    source = SourceForm(request.POST or None, request.FILES or None, reader=reader)
    locked = reader.campaign.sheets_locked and not reader.is_gm
    if "back" in request.POST or not source.is_valid() or (locked and "save" not in request.POST):
        sources = importers(reader.campaign.system).sources
        return render(request, "characters/import.html", {"form": source, "locked": locked, "sources": sources})
    data = request.POST if "save" in request.POST else None
    form = PreviewForm(data, reader=reader, characters=source.cleaned_data["characters"])
    if form.is_valid():
        scenes = [scene] if (scene := form.cleaned_data.get("scene")) else []
        return _create(
            request,
            reader.seat,
            lambda seat: services.import_characters(seat=seat, characters=form.chosen(), scenes=scenes),
        )
    profile = sheet_system(reader.campaign.system).profile
    rows = [(each, name, profile(each.character)) for each, name in form.rows()]
    context = {"form": form, "rows": rows, "text": source.cleaned_data["text"]}
    return render(request, "characters/import_preview.html", context)


@for_members
def copy_page(request: HttpRequest, reader: Reader, uuid: UUID) -> HttpResponse:
    character = find_character(reader, uuid, controlled=True)
    form = CopyForm(request.POST or None, seats=services.destinations(reader.seat, character))
    if form.is_valid():
        return _create(
            request, form.cleaned_data["seat"], lambda seat: [services.copy_character(seat=seat, character=character)]
        )
    return render(request, "characters/copy.html", {"form": form, "character": character})


def _create(request: HttpRequest, seat: Seat, act: Callable[[Seat], list[Character]]) -> HttpResponse:
    """Sent twice, a form makes its characters once."""
    made: list[Character] = []
    once(seat=seat, fields=request.POST.dict(), act=lambda seat, _nonce: made.extend(act(seat)))
    if made:
        message = ngettext("%d character added.", "%d characters added.", len(made))
        messages.success(request, message % len(made))
    return redirect(made[0]) if len(made) == 1 else redirect("characters", seat.campaign.slug)


@for_members
def export_file(request: HttpRequest, reader: Reader, uuid: UUID) -> HttpResponse:
    character = find_character(reader, uuid, controlled=True)
    response = JsonResponse(export_character(character), json_dumps_params={"ensure_ascii": False, "indent": 2})
    name = slugify(character.speaker.name) or slugify(_("Character"))
    response["Content-Disposition"] = str(content_disposition_header(as_attachment=True, filename=f"{name}.json"))
    return response
