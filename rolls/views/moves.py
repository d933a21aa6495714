"""One view serves every move: its dialog, its odds and its button."""

from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django_htmx.http import HttpResponseClientRefresh, reswap, retarget, trigger_client_event

from games.audience import Reader
from games.composed import Composed
from games.errors import Refusal
from games.form_data import as_data, plain
from games.models import Post
from games.reading.bylines import add_bylines
from games.reading.scene_view import SceneView
from games.views import waiting_text
from games.views.access import for_members, scene_of
from games.views.http import HtmxRequest, is_live_in
from rolls.dialogs import sending
from rolls.dialogs.forecast import forecast
from rolls.dialogs.registry import DIALOGS
from rolls.engine.errors import Stale
from rolls.engine.intent import Intent
from rolls.engine.table import Table
from rolls.pace import preparing
from rolls.pace.steps import carry_on_after_move
from rolls.scene.thread import thread_of


@for_members
def make_move(request: HtmxRequest, reader: Reader, scene_slug: str, name: str) -> HttpResponse:
    scene_view = SceneView(reader, scene_of(reader, scene_slug))
    fields = plain(request.GET) | plain(request.POST)
    if request.method != "POST" or "refill" in request.POST:
        return _dialog(request, scene_view, name, fields, changed=request.POST.get("refill", ""))
    began = timezone.now()
    send = preparing.prepare if preparing.PREPARE in request.POST else sending.submit
    try:
        post = send(seat=reader.seat, scene=scene_view.scene, move=name, fields=fields)
    except sending.InvalidForm:
        return _dialog(request, scene_view, name, fields, failed=True)
    except Stale as stale:
        if name not in DIALOGS:
            raise
        # Drawn afresh, it is bound to the state that its user has now been told of.
        fields.pop("seen", None)
        return _dialog(request, scene_view, name, fields, failed=True, refusal=str(stale))
    except Refusal as refusal:
        if name not in DIALOGS or request.htmx:
            # htmx leaves the dialog as it is, and shows the refusal beside it.
            raise
        return _dialog(request, scene_view, name, fields, failed=True, refusal=str(refusal))
    carry_on_after_move(scene_view.scene, began)
    response = _played(request, scene_view, post, prepared=send is preparing.prepare)
    composed = Composed.within(scene_view, fields)
    if composed.has_words and sending.command_named(name).spec.with_story:
        waiting_text.posted(request, scene_view.scene, composed.fields)
        trigger_client_event(response, "story-posted")
    return response


@for_members
def odds(request: HtmxRequest, reader: Reader, scene_slug: str, name: str) -> HttpResponse:
    table = Table(SceneView(reader, scene_of(reader, scene_slug)))
    data, command = as_data(plain(request.GET) | plain(request.POST)), sending.command_named(name)
    intent = Intent.read(table, command.spec, sending.read_context(table, command, data))
    form = sending.form_for(table, intent, command, data)
    return render(request, "rolls/odds.html", {"forecast": forecast(form) if form else None})


def _dialog(
    request: HtmxRequest,
    scene_view: SceneView,
    name: str,
    fields: dict[str, object],
    *,
    changed: str = "",
    failed: bool = False,
    refusal: str = "",
) -> HttpResponse:
    table, data, command = Table(scene_view), as_data(fields), sending.command_named(name)
    intent = Intent.read(table, command.spec, sending.read_context(table, command, data))
    form = sending.form_for(table, intent, command, data, bound=failed, changed=changed)
    parameters = {key: fields[key] for key in sending.PARAMETERS if key in fields}
    # A dialog that fills itself in, or shows an error, is still the one that was opened.
    parameters["seen"] = fields.get("seen", scene_view.reader.seen)
    context = {
        "move": command.spec,
        "intent": intent,
        "scene": scene_view.scene,
        "form": form,
        "preparing": preparing.preparing_form(form),
        "forecast": forecast(form) if form else None,
        "refusal": refusal,
        "path": request.path,
        "query": urlencode(parameters, doseq=True),
        "composed": _composed(request, scene_view, fields),
        "with_story": request.method != "POST" or "with_story" in fields,
    }
    template = "rolls/dialog.html#form" if request.htmx else "rolls/dialog.html"
    return render(request, template, context, status=422 if failed else 200)


def _composed(request: HtmxRequest, scene_view: SceneView, fields: dict[str, object]) -> Composed:
    """The text that a dialog offers to post with its roll. The script takes it from the composer instead."""
    if request.htmx:
        return Composed(scene_view, {})
    if request.method == "POST":
        return Composed.within(scene_view, fields | {"with_story": "on"})
    waiting = waiting_text.waiting(request, scene_view.scene)
    return Composed(scene_view, {name: value for name, value in waiting.items() if name != "waited_as"})


def _played(request: HtmxRequest, scene_view: SceneView, post: Post | None, *, prepared: bool) -> HttpResponse:
    if not is_live_in(request, scene_view.scene.id):
        # On the dialog's own page, a refresh would only show the dialog again.
        is_its_own_page = (request.htmx.current_url_abs_path or "").startswith(request.path)
        if request.htmx and not (post or is_its_own_page):
            return HttpResponseClientRefresh()
        return redirect(post or f"{scene_view.scene.get_absolute_url()}#end")
    if not post:
        return trigger_client_event(HttpResponse(status=204), "played", {"prepared": prepared})
    # The card alone, at once. The poll that this sets off brings its buttons and the rest of the page.
    add_bylines(scene_view, [post])
    context = {"scene": scene_view.scene, "thread": thread_of(scene_view.reader, [post])}
    response = render(request, "rolls/passages.html", context)
    retarget(response, "#posts")
    reswap(response, "beforeend")
    return trigger_client_event(response, "played", {"post": str(post.uuid)}, after="swap")
