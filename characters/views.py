from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from characters import services
from characters.forms import NewCharacterForm, NpcForm, PageForm
from characters.models import Character, characters_of
from characters.sections import RESUME
from characters.systems import sheet_system
from characters.tabs import TABS, page_showing, tab_called
from games.audience import Reader
from games.errors import Refusal
from games.models import Scene, Speaker
from games.views.access import for_gms, for_members, for_readers
from games.views.http import HtmxRequest
from games.views.pictures import converts_pictures
from games.views.sending import changes_once, creates_once, editing


def find_character(reader: Reader, uuid: UUID, *, controlled: bool = False) -> Character:
    speaker = get_object_or_404(reader.speakers().exclude(kind=Speaker.Kind.NARRATOR), pk=uuid)
    if controlled and not reader.controls(speaker):
        raise Http404
    speaker.campaign = reader.campaign
    return characters_of([speaker])[0]


@for_readers
def character_list(request: HttpRequest, reader: Reader) -> HttpResponse:
    speakers = list(reader.speakers().select_related("player__user").order_by("retired", "name"))
    context = {kind: [each for each in speakers if each.kind == kind] for kind in ("pc", "npc")}
    return render(request, "characters/list.html", context)


@creates_once
@for_members
def new_character(request: HttpRequest, reader: Reader) -> HttpResponse:
    if reader.is_spectator:
        raise Http404
    form = NewCharacterForm(request.POST or None)
    if form.is_valid():
        character = services.create_character(seat=reader.seat, **form.cleaned_data)
        return redirect(character)
    return render(request, "form_page.html", {"form": form, "title": _("New player character"), "submit": _("Create")})


@creates_once
@for_gms
def new_npc(request: HttpRequest, reader: Reader) -> HttpResponse:
    system = sheet_system(reader.campaign.system)
    form = NpcForm(request.POST or None, reader=reader, initial={"scene": request.GET.get("scene")})
    numbers = system.quick_npc(request.POST or None, sheet=system.sheet())
    if form.is_valid() and numbers.is_valid():
        scene = form.cleaned_data.pop("scene")
        sheet = system.sheet.model_validate(numbers.changes())
        services.create_npcs(seat=reader.seat, sheet=sheet, scenes=[scene] if scene else [], **form.cleaned_data)
        return redirect(scene) if scene else redirect("characters", reader.campaign.slug)
    return render(request, "characters/new_npc.html", {"form": form, "numbers": numbers})


@for_readers
def character_page(request: HttpRequest, reader: Reader, uuid: UUID) -> HttpResponse:
    character = find_character(reader, uuid)
    if not reader.controls(character.speaker):
        return render(request, "characters/public.html", {"speaker": character.speaker})
    context = {
        "speaker": character.speaker,
        "character": character,
        "profile": sheet_system(reader.campaign.system).profile(character),
        "scene": _scene_to_roll_in(reader, character.speaker, request.GET.get("scene", "")),
        "may_edit": reader.is_gm or not reader.campaign.sheets_locked,
        "gives_orders": reader.plays(character.speaker),
        "tabs": TABS,
        "open_tab": tab_called(request.GET.get("tab", "")).key,
    }
    return render(request, "characters/character.html", context)


def _scene_to_roll_in(reader: Reader, speaker: Speaker, slug: str) -> Scene | None:
    """The scene that the reader came from, or else the one where the character last spoke."""
    scenes = reader.listed_scenes().filter(closed=False, off_topic=False, campaign__put_away=False)
    cast_in = {scene.id: scene for scene in scenes.filter(castings__speaker=speaker, castings__left_after=None)}
    spoke = reader.posts().filter(speaker=speaker, scene__in=cast_in).order_by("-id").values_list("scene", flat=True)
    came_from = next((scene for scene in cast_in.values() if scene.slug == slug), None)
    return came_from or cast_in.get(spoke.first() or max(cast_in, default=0))


@converts_pictures(PageForm)
@changes_once
@for_members
def edit_character(request: HttpRequest, reader: Reader, uuid: UUID) -> HttpResponse:
    """`?field=` names the field that its user came to edit."""
    field = request.GET.get("field", "")
    with editing(request, reader) as reader:
        character = find_character(reader, uuid, controlled=True)
        back = page_showing(character, field)
        form = PageForm(request.POST or None, request.FILES or None, reader=reader, character=character)
        if form.is_valid():
            services.edit_page(seat=reader.seat, character=character, **form.changes())
            return redirect(back)
    if field in form.fields and not form.is_bound:
        form.fields[field].widget.attrs["autofocus"] = True
    context = {"form": form, "title": character.speaker.name, "submit": _("Save"), "back": back}
    return render(request, "characters/edit.html", context)


@changes_once
@for_members
def edit_section(request: HtmxRequest, reader: Reader, uuid: UUID, key: str) -> HttpResponse:
    section = next((each for each in sheet_system(reader.campaign.system).sections if each.key == key), None)
    if not section:
        raise Http404
    refusal = None
    with editing(request, reader) as reader:
        character = find_character(reader, uuid, controlled=True)
        form = section.bind(character, services.sheet_of(character), request.POST or None)
        if form.is_valid():
            try:
                services.edit_sheet(seat=reader.seat, character=character, changes=form.changes())
                return redirect(character)
            except Refusal as error:
                refusal = error
    # A section that reopens by itself was not sent by its user.
    was_refused = form.is_bound and RESUME not in request.POST
    context = {"character": character, "section": section, "form": form, "refusal": refusal, "was_refused": was_refused}
    template = "characters/section.html#form" if request.htmx else "characters/section.html"
    return render(request, template, context)
