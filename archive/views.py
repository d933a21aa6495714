from collections.abc import Iterator
from datetime import tzinfo

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.http import SignedInRequest
from archive import accounts
from archive.book import Book
from archive.forms import DeleteAccountForm
from archive.zipping import zipped
from games.access import for_members
from games.audience import Reader


@require_safe
@for_members
def archive(request: HttpRequest, reader: Reader) -> StreamingHttpResponse:
    chunks = _localised(zipped(Book(reader).files()), translation.get_language(), timezone.get_current_timezone())
    disposition = content_disposition_header(True, f"{reader.campaign.slug}.zip")
    return StreamingHttpResponse(chunks, content_type="application/zip", headers={"Content-Disposition": disposition})


def _localised(chunks: Iterator[bytes], language: str | None, zone: tzinfo) -> Iterator[bytes]:
    """A stream is drawn after the middleware has put the reader's preferences away."""
    while True:
        with translation.override(language), timezone.override(zone):
            chunk = next(chunks, None)
        if chunk is None:
            return
        yield chunk


@login_required
def delete_account(request: SignedInRequest) -> HttpResponse:
    form = DeleteAccountForm(request.POST or None, user=request.user)
    needing = accounts.campaigns_needing(request.user)
    if not needing and form.is_valid():
        accounts.delete_account(user=request.user)
        logout(request)
        messages.success(request, _("Your account has been deleted."))
        return redirect("news")
    return render(request, "archive/delete_account.html", {"form": form, "needing": needing})
