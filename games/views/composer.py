"""Writing a new post, with or without JavaScript."""

import re
from urllib.parse import parse_qs, urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from games import markup
from games.audience import Reader
from games.errors import Refusal
from games.form_data import plain
from games.forms import PostForm
from games.limits import POST_LENGTH
from games.locking import AlreadySent, once
from games.models import Post, Scene, Seat
from games.reading.scene_view import SceneView
from games.services import posting
from games.views import waiting_text
from games.views.access import for_members, scene_of
from games.views.http import HtmxRequest, is_live_in
from games.views.scenes import page_context


@require_POST
@for_members
def compose(request: HtmxRequest, reader: Reader, scene_slug: str) -> HttpResponse:
    scene_view = SceneView(reader, scene_of(reader, scene_slug))
    fields = plain(request.POST)
    scene, recipients = scene_view.scene, waiting_text.recipients_in(fields)
    if dialog := request.POST.get("dialog"):
        del fields["dialog"]
        waiting_text.keep(request, scene, fields)
        return redirect(_dialog_url(scene, dialog, recipients))
    form = PostForm(request.POST, scene_view=scene_view)
    if "preview" in request.POST:
        return _redraw(request, form, preview=request.POST.get("story", "")[:POST_LENGTH])
    try:
        post = _send(form, fields)
    except AlreadySent as sent:
        return _redraw(request, form, already_sent=sent.post)
    if not post:
        return _redraw(request, form)
    waiting_text.posted(request, scene, fields)
    if is_live_in(request, scene_view.scene.id):
        fresh = PostForm(scene_view=scene_view, initial=recipients)
        return trigger_client_event(
            render(request, "games/composer.html", {"scene_view": scene_view, "form": fresh}), "posted"
        )
    return trigger_client_event(redirect(post), "posted")


def _dialog_url(scene: Scene, dialog: str, recipients: dict[str, object]) -> str:
    """`dialog` is a move's name, and may have a query. A turn's button names its own character there."""
    name, _mark, query = dialog.partition("?")
    move = re.sub(r"[^a-z0-9_.]", "_", name) or "_"
    path = reverse("move", args=[scene.campaign.slug, scene.slug, move])
    return f"{path}?{urlencode(recipients | parse_qs(query), doseq=True)}"


def _redraw(request: HtmxRequest, form: PostForm, **extra: object) -> HttpResponse:
    context = {"form": form, "scene_view": form.scene_view, **extra}
    if request.htmx:
        return render(request, "games/composer.html", context, status=422)
    return render(request, "games/scene.html", page_context(form.scene_view, {}) | context)


class _Invalid(Exception):
    pass


def _send(form: PostForm, fields: dict[str, object]) -> Post | None:
    """A form that was sent before is recognised even if it is no longer valid, since its redrawing has a new nonce."""

    def write(seat: Seat, nonce: str) -> Post:
        if not form.is_valid():
            raise _Invalid
        return posting.write_post(
            seat=seat,
            scene=form.scene_view.scene,
            speaker=form.cleaned_data.get("speaker"),
            recipients=form.recipients,
            story=form.cleaned_data["story"],
            notes=form.cleaned_data["notes"],
        )

    try:
        return once(seat=form.scene_view.reader.seat, fields=fields, act=write)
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
