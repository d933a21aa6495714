"""The list of campaigns that look for players, and each one's page in it."""

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import User
from games import audience
from games.errors import Refusal
from games.models import Campaign, SeatRequest
from games.newcomer_forms import SeatRequestForm
from games.reading import previews, tables
from games.services import recruiting
from games.views import waiting_request
from games.views.http import unindexed
from games.views.sending import changes_once

PER_PAGE = 12


def table_list(request: HttpRequest) -> HttpResponse:
    if not settings.TABLE_LIST:
        raise Http404
    page = Paginator(tables.with_free_seats(), PER_PAGE).get_page(request.GET.get("page"))
    listings = [tables.Listing(campaign, campaign.free_seats) for campaign in page]  # type: ignore[attr-defined]
    return unindexed(render(request, "tables/list.html", {"page": page, "listings": listings}))


@changes_once
def table(request: HttpRequest, slug: str) -> HttpResponse:
    listing = tables.listing_of(slug)
    if not listing:
        # Its link outlives its listing. A private campaign and one that does not exist are answered alike.
        raise Refusal(_("This campaign is no longer looking for players."), status=404)
    form = SeatRequestForm(request.POST or None, initial={"text": waiting_request.waiting(request)})
    if form.is_valid():
        try:
            return _ask(request, listing, form.cleaned_data["text"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"listing": listing, "form": form, "link_preview": previews.of_campaign(listing.campaign, request.path)}
    if isinstance(request.user, User):
        context |= _standing_of(request.user, listing.campaign)
    return unindexed(render(request, "tables/table.html", context))


def _ask(request: HttpRequest, listing: tables.Listing, text: str) -> HttpResponse:
    campaign = listing.campaign
    if not isinstance(request.user, User):
        # Nobody should make an account only to be told this.
        if not listing.free_seats:
            raise Refusal(_("This table is full."))
        response = redirect_to_login(request.path, "account_signup" if settings.SIGNUPS_OPEN else "account_login")
        waiting_request.keep(request, response, text)
        return response
    recruiting.ask(user=request.user, campaign=campaign, text=text)
    asked = redirect("table", campaign.slug)
    waiting_request.forget(request, asked)
    return asked


def _standing_of(user: User, campaign: Campaign) -> dict[str, object]:
    return {
        "is_member": audience.open_seats(user).filter(campaign=campaign).exists(),
        "asked": user.seat_requests.filter(campaign=campaign, status=SeatRequest.Status.PENDING).first(),
        "why_not": recruiting.why_not_ask(user, campaign),
    }
