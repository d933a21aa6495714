from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.http import SignedInRequest
from games.audience import Reader
from games.campaign_forms import CampaignForm, NewCampaignForm
from games.locking import stamp
from games.models import Seat
from games.reading import overview, previews, tables, waiting
from games.services import casting, images, seating, versions
from games.views.access import for_gms, for_readers
from games.views.pictures import converts_pictures
from games.views.sending import changes_once, creates_once, editing, still_as_drawn


@creates_once
@login_required
def new_campaign(request: SignedInRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST or None)
    if form.is_valid():
        seat = seating.create_campaign(user=request.user, **form.cleaned_data)
        return redirect(seat.campaign)
    return render(request, "form_page.html", {"form": form, "title": _("New campaign"), "submit": _("Create")})


@for_readers
def front_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    scenes = overview.scenes(reader)
    context: dict[str, object] = {
        "scenes": scenes,
        "next_scene": overview.scene_to_read(scenes),
        "cast": overview.player_characters(reader),
        "put_away": reader.scenes().filter(put_away=True),
        "order": casting.order_of(scenes),
        "members": waiting.members(reader),
        "needs_character": reader.seat.role == Seat.Role.PLAYER and not reader.seat.speakers.exists(),
        "listing": tables.listing_of(reader.campaign.slug),
        "seat_requests": tables.requests_for([reader.seat]),
    }
    if reader.is_visitor:
        context["link_preview"] = previews.of_campaign(reader.campaign, request.path)
        context["first_scene"] = overview.scene_to_begin(scenes)
    elif not reader.is_gm:
        context["scenes_lost"] = overview.scenes_lost(reader)
    return render(request, "games/campaign.html", context)


@converts_pictures(CampaignForm)
@changes_once
@for_gms
def edit_campaign(request: HttpRequest, reader: Reader) -> HttpResponse:
    with editing(request, reader) as reader:
        before = reader.campaign.front_page
        form = CampaignForm(request.POST or None, request.FILES, campaign=reader.campaign)
        if form.is_valid():
            form.save()
            cover = form.cleaned_data["cover"]
            if cover or form.cleaned_data.get("remove_cover"):
                images.set_cover(seat=reader.seat, content=cover)
            versions.keep_front_page(seat=reader.seat, before=before, after=reader.campaign.front_page)
            stamp(reader.campaign)
            return redirect(reader.campaign)
    context = {"form": form, "title": _("Campaign settings"), "submit": _("Save")}
    return render(request, "games/edit_campaign.html", context)


@changes_once
@require_POST
@for_gms
def start_campaign(request: HttpRequest, reader: Reader) -> HttpResponse:
    with editing(request, reader) as reader:
        if still_as_drawn(request, reader.campaign.status):
            seating.start_playing(seat=reader.seat)
    return redirect(reader.campaign)
