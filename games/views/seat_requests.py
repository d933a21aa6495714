from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.http import SignedInRequest
from games.audience import Reader
from games.errors import Refusal
from games.models import SeatRequest
from games.services import recruiting
from games.views.access import for_gms
from games.views.sending import changes_once


@changes_once
@require_POST
@for_gms
def answer(request: HttpRequest, reader: Reader, request_id: UUID, accept: bool) -> HttpResponse:
    try:
        applicant = recruiting.answer(seat=reader.seat, request_id=request_id, accept=accept)
    except Refusal as refusal:
        messages.warning(request, str(refusal))
    else:
        said = _("%(name)s now has a seat.") if accept else _("You have declined the request of %(name)s.")
        messages.success(request, said % {"name": applicant.username})
    return redirect(reader.campaign)


@changes_once
@require_POST
@login_required
def withdraw(request: SignedInRequest, request_id: UUID) -> HttpResponse:
    asked = get_object_or_404(request.user.seat_requests, pk=request_id)
    was_in_time = recruiting.withdraw(request=asked)
    if was_in_time:
        messages.success(request, _("Your request has been withdrawn."))
    else:
        messages.warning(request, _("That has already been answered."))
    return redirect("news")


@changes_once
@require_POST
@login_required
def dismiss(request: SignedInRequest, request_id: UUID) -> HttpResponse:
    asked = get_object_or_404(request.user.seat_requests, pk=request_id)
    recruiting.dismiss(request=asked)
    if asked.status == SeatRequest.Status.ACCEPTED:
        return redirect(asked.campaign)
    return redirect("news")
