from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.http import SignedInRequest
from accounts.locking import lock_user
from games import audience
from games.errors import Refusal
from games.models import Seat
from games.views.sending import changes_once
from notifications.push import devices, keys, notices
from notifications.push.forms import ChoicesForm, SubscriptionForm


@changes_once
@login_required
def choices(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, ChoicesForm(None, user=request.user, seats=_seats(request)))
    with transaction.atomic():
        user = lock_user(request.user)
        if not user:
            raise Http404
        form = ChoicesForm(request.POST, user=user, seats=_seats(request))
        if not form.is_valid():
            return _page(request, form)
        form.save()
    messages.success(request, _("Saved."))
    return redirect("notices")


def _seats(request: SignedInRequest) -> list[Seat]:
    seats = audience.open_seats(request.user).filter(campaign__put_away=False)
    return list(seats.select_related("following").order_by("campaign__name"))


def _page(request: SignedInRequest, form: ChoicesForm) -> HttpResponse:
    context = {"form": form, "devices": request.user.devices.all(), "this_device": devices.of_browser(request).first()}
    return render(request, "notifications/notices.html", context)


@login_required
def subscription(request: SignedInRequest) -> HttpResponse:
    """For the page's script: the key to subscribe with, and on POST the subscription that it got."""
    if request.method != "POST":
        return JsonResponse({"key": keys.public_key()})
    form = SubscriptionForm(request.POST)
    if not form.is_valid():
        raise Refusal(" ".join(str(each) for errors in form.errors.values() for each in errors), status=400)
    name = devices.name_of(request.headers.get("User-Agent", ""))
    device = devices.subscribe(user=request.user, name=name, replacing=devices.of_browser(request), **form.cleaned_data)
    messages.success(request, _("This device will tell you when a table waits for you."))
    response = HttpResponse(status=204)
    devices.mark_browser(response, device)
    return response


@changes_once
@require_POST
@login_required
def try_device(request: SignedInRequest, device_id: UUID) -> HttpResponse:
    if device := request.user.devices.filter(id=device_id).first():
        devices.send_trial(device=device)
        messages.success(request, _("A notice is on its way. It should arrive in a few seconds."))
    else:
        messages.warning(request, _("That device no longer gets notices."))
    return redirect("notices")


@require_POST
@login_required
def remove_device(request: SignedInRequest, device_id: UUID) -> HttpResponse:
    request.user.devices.filter(id=device_id).delete()
    return redirect("notices")


@login_required
def awaiting(request: SignedInRequest) -> HttpResponse:
    """For the badge on the installed site's icon."""
    return JsonResponse({"awaiting": notices.count_awaiting(request.user)})
