from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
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
from games.views.access import for_members
from games.views.sending import creates_once


@for_members
def import_page(request: HttpRequest, reader: Reader) -> HttpResponseBase:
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
        return _import(request, reader, form)
    profile = sheet_system(reader.campaign.system).profile
    rows = [(each, name, profile(each.character)) for each, name in form.rows()]
    context = {"form": form, "rows": rows, "text": source.cleaned_data["text"]}
    return render(request, "characters/import_preview.html", context)


@creates_once
def _import(request: HttpRequest, reader: Reader, form: PreviewForm) -> HttpResponse:
    """Apart from its view, so that no lock is held while a file is read."""
    scene = form.cleaned_data.get("scene")
    made = services.import_characters(seat=reader.seat, characters=form.chosen(), scenes=[scene] if scene else [])
    return _show(request, made)


@creates_once
@for_members
def copy_page(request: HttpRequest, reader: Reader, uuid: UUID) -> HttpResponse:
    character = find_character(reader, uuid, controlled=True)
    form = CopyForm(request.POST or None, seats=services.destinations(reader.seat, character))
    if form.is_valid():
        copy = services.copy_character(seat=form.cleaned_data["seat"], character=character, reader=reader)
        return _show(request, [copy])
    return render(request, "characters/copy.html", {"form": form, "character": character})


def _show(request: HttpRequest, made: list[Character]) -> HttpResponse:
    message = ngettext("%d character added.", "%d characters added.", len(made))
    messages.success(request, message % len(made))
    return redirect(made[0]) if len(made) == 1 else redirect("characters", made[0].speaker.campaign.slug)


@for_members
def export_file(request: HttpRequest, reader: Reader, uuid: UUID) -> HttpResponse:
    character = find_character(reader, uuid, controlled=True)
    response = JsonResponse(export_character(character), json_dumps_params={"ensure_ascii": False, "indent": 2})
    name = slugify(character.speaker.name) or slugify(_("Character"))
    response["Content-Disposition"] = str(content_disposition_header(as_attachment=True, filename=f"{name}.json"))
    return response
