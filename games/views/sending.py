"""Forms that write, other than posts and moves: sent again, they do nothing more and lead to the same page."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import wraps

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locking import lock_user
from accounts.models import User
from games.audience import Reader
from games.form_data import plain
from games.ledger.draft import new_nonce
from games.ledger.format import NONCE
from games.locking import fingerprint_of, locked
from games.models import SentForm
from games.quotas import keep_pace
from games.views.access import View
from games.views.http import HtmxRequest, tell_drafts


def changes_once(view: View) -> View:
    """For a view that edits. Sent again with other values, its form is another edit."""
    return _once(view, creates=False)


def creates_once(view: View) -> View:
    """For a view that makes something. Sent again with other values, its form asks before it makes another."""
    return _once(view, creates=True)


def _once(view: View, *, creates: bool) -> View:
    """It goes outside the check of access, which the first sending may have ended. A redirect means success."""

    @wraps(view)
    def wrapper(request: HtmxRequest, *args: object, **kwargs: object) -> HttpResponseBase:
        if request.method != "POST" or not isinstance(request.user, User):
            return view(request, *args, **kwargs)
        nonce = request.POST.get("nonce", "")
        if not NONCE.fullmatch(nonce):
            if creates:
                return _ask_again(request, new_nonce())
            # It is recorded all the same, since every write counts towards the limit.
            nonce = new_nonce()
        files = {name: [file.name, file.size] for name, files in request.FILES.lists() for file in files}
        fingerprint = fingerprint_of({"path": request.path, "fields": plain(request.POST), "files": files})
        with transaction.atomic():
            # The user's row is the lock, since a form may have no campaign yet. It is always taken before a campaign's.
            if not lock_user(request.user):
                return redirect("account_login")
            earlier = SentForm.objects.filter(user=request.user, nonce=nonce)
            if same := earlier.filter(fingerprint=fingerprint).first():
                return tell_drafts(HttpResponseRedirect(same.led_to), saved=nonce)
            if creates and "another" not in request.POST and (other := earlier.last()):
                return _ask_again(request, nonce, made=other.led_to)
            keep_pace(request.user.pk)
            # When htmx loses a reply, the page's script brings the base up to date itself.
            if earlier.exists() and not request.htmx:
                _forget_bases(request)
            response = view(request, *args, **kwargs)
            if not isinstance(response, HttpResponseRedirect):
                return response
            _remember(SentForm(user=request.user, nonce=nonce, fingerprint=fingerprint, led_to=response.url))
        return tell_drafts(response, saved=nonce)

    return wrapper


def _forget_bases(request: HttpRequest) -> None:
    """A form that was saved once has an outdated base: a value that is put back would pass for untouched."""
    fields = request.POST.copy()
    for name in request.POST:
        if name == "base" or name.endswith("-base"):
            del fields[name]
    request.POST = fields  # type: ignore[assignment]  # The stubs want an immutable one.


def _remember(sent: SentForm) -> None:
    long_ago = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    SentForm.objects.filter(user=sent.user, at__lt=long_ago).delete()
    sent.save()


def _ask_again(request: HttpRequest, nonce: str, *, made: str = "") -> HttpResponse:
    fields = request.POST.copy()
    fields["nonce"] = nonce
    fields.pop("csrfmiddlewaretoken", None)
    context = {"fields": list(fields.lists()), "made": made}
    return render(request, "games/send_again.html", context, status=409 if made else 400)


@contextmanager
def editing(request: HttpRequest, reader: Reader) -> Iterator[Reader]:
    """On a POST, hold the campaign's lock: what is read within it is still so when it is written over."""
    if request.method != "POST":
        yield reader
        return
    with locked(reader.seat, announce=False) as seat:
        yield Reader(seat)


def still_as_drawn(request: HttpRequest, state: str) -> bool:
    """Whether a button was drawn for this state, which it names in its field `seen`. If not, its user is told."""
    if request.POST.get("seen", "") == state:
        return True
    messages.warning(request, _("Nothing was done: that had changed since your page was drawn. This is how it stands."))
    return False
