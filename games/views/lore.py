from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.audience import Reader
from games.lore_forms import EditLoreForm, LoreForm
from games.reading.lore import neighbours_of, order_of, shelves_of
from games.services import lore
from games.views.access import for_gms, for_readers
from games.views.sending import changes_once, creates_once, editing, still_as_drawn


@for_readers
def index(request: HttpRequest, reader: Reader) -> HttpResponse:
    shelves = shelves_of(reader.listed_lore())
    put_away = reader.lore().filter(put_away=True) if reader.is_gm else []
    return render(request, "lore/index.html", {"shelves": shelves, "order": order_of(shelves), "put_away": put_away})


@for_readers
def read_page(request: HttpRequest, reader: Reader, page_id: UUID) -> HttpResponse:
    page = get_object_or_404(reader.lore(), pk=page_id)
    previous, following = neighbours_of(page, shelves_of(reader.listed_lore()))
    return render(request, "lore/page.html", {"page": page, "previous": previous, "following": following})


@creates_once
@for_gms
def new_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    form = LoreForm(request.POST or None, reader=reader)
    if form.is_valid():
        page = lore.save_page(seat=reader.seat, page=form.instance, readers=form.cleaned_data["readers"])
        return redirect(page)
    return render(request, "lore/edit.html", {"form": form})


@changes_once
@for_gms
def edit_page(request: HttpRequest, reader: Reader, page_id: UUID) -> HttpResponse:
    with editing(request, reader) as reader:
        page = get_object_or_404(reader.lore(), pk=page_id)
        form = EditLoreForm(request.POST or None, reader=reader, page=page)
        if form.is_valid():
            lore.save_page(seat=reader.seat, page=page, readers=form.cleaned_data["readers"])
            return redirect(page)
    return render(request, "lore/edit.html", {"form": form, "page": page})


@changes_once
@require_POST
@for_gms
def move_page(request: HttpRequest, reader: Reader, page_id: UUID) -> HttpResponse:
    url = reverse("lore", args=[reader.campaign.slug])
    with editing(request, reader) as reader:
        page = get_object_or_404(reader.lore(), pk=page_id)
        if not still_as_drawn(request, order_of(shelves_of(reader.listed_lore()))):
            return redirect(url)
        lore.move_page(seat=reader.seat, page=page, up="up" in request.POST)
    return redirect(f"{url}#{page.section}")


@changes_once
@require_POST
@for_gms
def set_put_away(request: HttpRequest, reader: Reader, page_id: UUID, put_away: bool) -> HttpResponse:
    page = get_object_or_404(reader.lore(), pk=page_id)
    lore.set_put_away(seat=reader.seat, page=page, put_away=put_away)
    return redirect(page)
