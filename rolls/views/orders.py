"""Giving standing orders."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters.models import Character, characters_of
from characters.tabs import page_showing
from characters.views import find_character
from games.audience import Reader
from games.errors import Refusal
from games.locking import stamp
from games.models import Speaker
from games.reading.scene_view import SceneView
from games.views.access import for_members, scene_of
from games.views.sending import changes_once, editing
from rolls.engine.table import Table
from rolls.models import band_of
from rolls.pace.orders import ORDER_FORMS, OrderBook, give_orders
from rolls.scene.ahead import Ahead


@changes_once
@for_members
def orders(request: HttpRequest, reader: Reader, uuid: UUID) -> HttpResponse:
    with editing(request, reader) as reader:
        character = find_character(reader, uuid, controlled=True)
        back = page_showing(character, "orders")
        if not reader.plays(character.speaker):
            if request.method == "POST":
                raise Refusal(_("Only its player gives a character's orders."))
            return redirect(back)
        book, band = OrderBook(reader.campaign.system, [character.speaker]), _band_with(reader, character)
        usual = book.shape.usual(character)
        form = ORDER_FORMS[reader.campaign.system](request.POST or None, character=character, given=book.of(character))
        if "usual" in request.POST or form.is_valid():
            for each in band if "band" in request.POST else [character]:
                give_orders(
                    each.speaker, usual if "usual" in request.POST else form.chosen().handed_on(character, each)
                )
            stamp(reader.campaign)
            return redirect(back)
    context = {"form": form, "character": character, "band": band, "usual": usual.in_words(character), "back": back}
    return render(request, "rolls/orders.html", context)


def _band_with(reader: Reader, character: Character) -> list[Character]:
    band = band_of(character.speaker)
    if not band:
        return [character]
    npcs = (
        reader.speakers().filter(kind=Speaker.Kind.NPC, retired=False, name__startswith=band).exclude(pk=character.pk)
    )
    return [character, *characters_of([each for each in npcs if band_of(each) == band])]


@changes_once
@require_POST
@for_members
def usual_orders(request: HttpRequest, reader: Reader, scene_slug: str) -> HttpResponse:
    """For the reader's fighters who have no orders. With `ask` they keep the starting ones, and the offer goes."""
    with editing(request, reader) as reader:
        scene = scene_of(reader, scene_slug)
        offered = Ahead(Table(SceneView(reader, scene))).usual_orders
        shape = ORDER_FORMS[reader.campaign.system].orders
        if offered:
            for character in offered.characters:
                give_orders(
                    character.speaker, shape.starting(character) if "ask" in request.POST else shape.usual(character)
                )
            stamp(reader.campaign)
            messages.success(request, _("Saved. You can change them under «Orders», on the character's page."))
    return redirect(f"{scene.get_absolute_url()}#end")
