"""Writing a new post, with or without JavaScript."""

from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from games import markup
from games.audience import Reader
from games.errors import Refusal
from games.forms import PostForm
from games.limits import POST_LENGTH
from games.locking import AlreadySent, once
from games.models import Post, Seat
from games.reading.stage import Stage
from games.services import posting
from games.views.access import for_members, scene_of
from games.views.http import is_htmx, is_live_in, plain
from games.views.scenes import draft_key, page_context

ADDRESS = ("speaker", "audience", "to")


@require_POST
@for_members
def compose(request: HttpRequest, reader: Reader, scene_slug: str) -> HttpResponse:
    stage = Stage(reader, scene_of(reader, scene_slug))
    fields = plain(request.POST)
    address = {name: fields[name] for name in ADDRESS if name in fields}
    if dialog := request.POST.get("dialog"):
        # Without JavaScript a dialog is a page of its own, so the text waits in the session.
        request.session[draft_key(stage)] = fields | {"waited_as": fields.get("nonce", "")}
        move = ".".join(map(slugify, dialog.split(".")))
        return redirect(f"{stage.scene.get_absolute_url()}do/{move}/?{urlencode(address, doseq=True)}")
    form = PostForm(request.POST, stage=stage)
    if "preview" in request.POST:
        return _redraw(request, form, preview=request.POST.get("story", "")[:POST_LENGTH])
    try:
        post = _send(form, fields)
    except AlreadySent as sent:
        return _redraw(request, form, already_sent=sent.post)
    if not post:
        return _redraw(request, form)
    if not _other_text_waits(request, stage):
        request.session.pop(draft_key(stage), None)
        if not post.to_everyone:
            # The next page is drawn with these recipients, or the rest of the secret would go to everyone.
            request.session[draft_key(stage)] = address
    if is_live_in(request, stage.scene.id):
        fresh = PostForm(stage=stage, initial=address)
        return trigger_client_event(render(request, "games/composer.html", {"stage": stage, "form": fresh}), "posted")
    return trigger_client_event(redirect(post), "posted")


def _other_text_waits(request: HttpRequest, stage: Stage) -> bool:
    """Whether the session holds text that another tab left there."""
    draft = request.session.get(draft_key(stage), {})
    if not (draft.get("story") or draft.get("notes")):
        return False
    return draft.get("waited_as") not in (request.POST.get("nonce"), request.POST.get("waited_as"))


def _redraw(request: HttpRequest, form: PostForm, **extra: object) -> HttpResponse:
    context = {"form": form, "stage": form.stage, **extra}
    if is_htmx(request):
        return render(request, "games/composer.html", context, status=422)
    return render(request, "games/scene.html", page_context(form.stage, {}) | context)


class _Invalid(Exception):
    pass


def _send(form: PostForm, fields: dict[str, object]) -> Post | None:
    """A form that was sent before is recognised even if it is no longer valid, since its redrawing has a new nonce."""

    def write(seat: Seat, nonce: str) -> Post:
        if not form.is_valid():
            raise _Invalid
        return posting.write_post(
            seat=seat,
            scene=form.stage.scene,
            speaker=form.cleaned_data.get("speaker"),
            address=form.address,
            story=form.cleaned_data["story"],
            notes=form.cleaned_data["notes"],
        )

    try:
        return once(seat=form.stage.reader.seat, fields=fields, act=write)
    except _Invalid:
        return None
    except AlreadySent:
        raise
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return None


@require_POST
@login_required
def preview(request: HttpRequest) -> HttpResponse:
    text = request.POST.get("text", "")
    if len(text) > POST_LENGTH:
        raise Refusal(_("The limit is %(limit)d characters.") % {"limit": POST_LENGTH}, status=400)
    return HttpResponse(markup.to_html(text))
