from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.http import SignedInRequest
from games.audience import Reader
from games.forms import CampaignForm, NewCampaignForm
from games.locking import locked
from games.models import Seat
from games.reading import unread, waiting
from games.services import seating
from games.views.access import for_gms, for_members
from rules.text import fold

SEARCH_RESULTS = 50


@login_required
def new_campaign(request: SignedInRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST or None)
    if form.is_valid():
        return redirect(seating.create_campaign(user=request.user, **form.cleaned_data).campaign)
    return render(request, "form_page.html", {"form": form, "title": _("New campaign"), "submit": _("Create")})


@for_members
def front_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    context = {
        "scenes": unread.scenes_with_news([reader.seat]).select_related("campaign"),
        "members": waiting.members(reader),
        "needs_character": reader.seat.role == Seat.Role.PLAYER and not reader.seat.speakers.exists(),
    }
    return render(request, "games/campaign.html", context)


@for_gms
def edit_campaign(request: HttpRequest, reader: Reader) -> HttpResponse:
    form = CampaignForm(request.POST or None, instance=reader.campaign)
    if form.is_valid():
        with locked(reader.seat):
            return redirect(form.save())
    return render(request, "form_page.html", {"form": form, "title": _("Campaign settings"), "submit": _("Save")})


@for_members
def search(request: HttpRequest, reader: Reader) -> HttpResponse:
    query = request.GET.get("q", "")[:200]
    words = fold(query).split()
    posts, entries = reader.posts().filter(withdrawn_at=None), reader.entries().exclude(post=None)
    for word in words:
        posts, entries = posts.filter(search__contains=word), entries.filter(text__search__contains=word)
    context = {
        "query": query,
        "limit": SEARCH_RESULTS,
        "posts": words and posts.select_related("scene", "speaker", "author__user").order_by("-id")[:SEARCH_RESULTS],
        "entries": words and entries.select_related("text", "speaker").order_by("-seq")[:SEARCH_RESULTS],
    }
    return render(request, "games/search.html", context)


@for_gms
def waiting_list(request: HttpRequest, reader: Reader) -> HttpResponse:
    prompts = list(reader.prompts().select_related("scene", "speaker__player__user").order_by("opened_at"))
    context = {"prompts": prompts, "members": waiting.members(reader), "readers": {reader.campaign.id: reader}}
    return render(request, "games/waiting.html", context)


@require_POST
@for_gms
def nudge(request: HttpRequest, reader: Reader, prompt_id: int) -> HttpResponse:
    waiting.nudge(seat=reader.seat, prompt=get_object_or_404(reader.prompts(), pk=prompt_id))
    messages.success(request, _("Nudged. They will see it in their news."))
    return redirect("waiting", reader.campaign.slug)
