from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.http import SignedInRequest
from games.audience import Reader
from games.errors import Refusal
from games.forms import EditPostForm
from games.locking import stamp
from games.models import Post
from games.reading import paging
from games.reading.erasing import PostWords
from games.services import posting
from games.views.access import member_or_visitor, reader_of, show_to
from games.views.sending import changes_once, editing, still_as_drawn

REVISIONS_PER_PAGE = 10


def _find(request: SignedInRequest, uuid: UUID) -> tuple[Reader, Post]:
    reader = reader_of(request, campaign__posts__uuid=uuid)
    return reader, _post(reader, uuid)


def _post(reader: Reader, uuid: UUID) -> Post:
    return get_object_or_404(reader.posts().select_related("scene__campaign", "speaker"), uuid=uuid)


def permalink(request: HttpRequest, uuid: UUID) -> HttpResponseBase:
    def to_its_page(reader: Reader) -> HttpResponse:
        return redirect(paging.url_of(reader.seat, _post(reader, uuid)))

    return show_to(request, member_or_visitor(request, posts__uuid=uuid), to_its_page)


@changes_once
@login_required
def edit_post(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    with editing(request, reader_of(request, campaign__posts__uuid=uuid)) as reader:
        post = _post(reader, uuid)
        if not reader.may_edit(post):
            raise Http404
        form = EditPostForm(request.POST or None, initial={"story": post.story, "notes": post.notes})
        form.may_be_empty = post.has_entries
        if reason := posting.why_read_only(reader.seat, post.scene):
            if not form.is_bound:
                raise Refusal(reason)
            form.add_error(None, reason)
        if form.is_valid():
            posting.edit_post(seat=reader.seat, post=post, **form.cleaned_data)
            return redirect(post)
    return render(request, "games/edit_post.html", {"form": form, "post": post})


@changes_once
@login_required
def withdraw_post(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    reader, post = _find(request, uuid)
    if not (reader.is_gm or reader.may_edit(post)):
        raise Http404
    if reason := posting.why_read_only(reader.seat, post.scene):
        raise Refusal(reason)
    if request.method == "POST":
        posting.withdraw_post(seat=reader.seat, post=post)
        return redirect(post.scene)
    title, text = _("Withdraw this post"), _("It disappears for the players. The GM can still read it.")
    return render(
        request,
        "form_page.html",
        {"title": title, "text": text, "submit": _("Withdraw"), "back": post.get_absolute_url()},
    )


@changes_once
@login_required
def erase_post(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    with editing(request, reader_of(request, campaign__posts__uuid=uuid)) as reader:
        if not reader.is_gm:
            raise Http404
        post = _post(reader, uuid)
        words = PostWords(post)
        if request.method == "POST" and words.is_empty:
            return redirect(post)
        if request.method == "POST" and still_as_drawn(request, words.fingerprint):
            posting.erase_post(seat=reader.seat, post=post)
            stamp(reader.campaign)
            return redirect(post)
    return render(request, "games/erase_post.html", {"post": post, "words": words})


@login_required
def revisions(request: SignedInRequest, uuid: UUID) -> HttpResponse:
    reader, post = _find(request, uuid)
    if not reader.is_gm:
        raise Http404
    page = Paginator(post.revisions.order_by("-id"), REVISIONS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "games/revisions.html", {"post": post, "revisions": page})
