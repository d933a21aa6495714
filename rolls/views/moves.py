"""One view serves every move: its dialog, its odds and its button."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh, reswap, retarget, trigger_client_event

from games.audience import Reader
from games.errors import Refusal
from games.models import Post
from games.reading.bylines import add_bylines
from games.reading.scene_view import SceneView
from games.views.access import for_members, scene_of
from games.views.http import HtmxRequest, is_live_in, plain
from rolls.dialogs.forecast import forecast
from rolls.dialogs.forms import MoveForm
from rolls.engine.intent import PARAMETERS, Intent, as_data, find_move
from rolls.engine.play import InvalidForm, perform
from rolls.engine.staleness import Stale
from rolls.engine.table import Table
from rolls.registry import MOVES
from rolls.scene.spread import cards_by_post


@for_members
def make_move(request: HtmxRequest, reader: Reader, scene_slug: str, name: str) -> HttpResponse:
    scene_view = SceneView(reader, scene_of(reader, scene_slug))
    fields = plain(request.GET) | plain(request.POST)
    if request.method != "POST" or "refill" in request.POST:
        return _dialog(request, scene_view, name, fields, changed=request.POST.get("refill", ""))
    try:
        post = perform(seat=reader.seat, scene=scene_view.scene, move=name, fields=fields)
    except InvalidForm:
        return _dialog(request, scene_view, name, fields, failed=True)
    except Refusal as refusal:
        has_dialog = name in MOVES and MOVES[name].form
        # htmx leaves the dialog as it is, and shows the refusal beside it. A stale one is drawn afresh.
        if not has_dialog or (request.htmx and not isinstance(refusal, Stale)):
            raise
        if isinstance(refusal, Stale):
            fields.pop("seen", None)
        return _dialog(request, scene_view, name, fields, failed=True, refusal=str(refusal))
    return _played(request, scene_view, post)


@for_members
def odds(request: HttpRequest, reader: Reader, scene_slug: str, name: str) -> HttpResponse:
    table = Table(SceneView(reader, scene_of(reader, scene_slug)))
    data = as_data(plain(request.GET) | plain(request.POST))
    move = find_move(table, name)
    intent = Intent.read(table, move, data)
    form = move.form(data, table=table, intent=intent) if move.form else None
    return render(request, "rolls/odds.html", {"forecast": form and forecast(form)})


def _dialog(
    request: HtmxRequest,
    scene_view: SceneView,
    name: str,
    fields: dict[str, Any],
    *,
    changed: str = "",
    failed: bool = False,
    refusal: str = "",
) -> HttpResponse:
    table, data = Table(scene_view), as_data(fields)
    move = find_move(table, name)
    intent = Intent.read(table, move, data)
    form: MoveForm | None = None
    if move.form:
        form = move.form(data if failed else None, table=table, intent=intent, given=data, changed=changed)
    parameters = {key: fields[key] for key in PARAMETERS if key in fields}
    # A dialog that fills itself in, or shows an error, is still the one that was opened.
    parameters["seen"] = fields.get("seen", scene_view.reader.seen)
    context = {
        "move": move,
        "intent": intent,
        "scene": scene_view.scene,
        "form": form,
        "forecast": form and forecast(form),
        "refusal": refusal,
        "path": f"{scene_view.scene.get_absolute_url()}do/{name}/",
        "query": urlencode(parameters, doseq=True),
    }
    template = "rolls/dialog.html#form" if request.htmx else "rolls/dialog.html"
    return render(request, template, context, status=422 if failed else 200)


def _played(request: HtmxRequest, scene_view: SceneView, post: Post | None) -> HttpResponse:
    if not is_live_in(request, scene_view.scene.id):
        return HttpResponseClientRefresh() if request.htmx and not post else redirect(post or scene_view.scene)
    if not post:
        return trigger_client_event(HttpResponse(status=204), "played")
    # The card alone, at once. The poll that this sets off brings its buttons and the rest of the page.
    add_bylines(scene_view, [post])
    context = {"posts": [post], "scene": scene_view.scene, "cards": cards_by_post(scene_view.reader, [post])}
    response = render(request, "games/post.html", context)
    return trigger_client_event(reswap(retarget(response, "#posts"), "beforeend"), "played", after="swap")
