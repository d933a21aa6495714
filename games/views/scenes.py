from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.audience import Reader
from games.forms import PostForm
from games.models import Seat
from games.reading import paging, previews, unread
from games.reading.bylines import add_bylines
from games.reading.scene_view import SceneView
from games.services import casting
from games.views import waiting_text
from games.views.access import for_gms, for_members, for_readers, scene_of
from games.views.sending import changes_once, editing, still_as_drawn

# A page that stays open grows with each new post, up to this many.
LIVE_PAGE_SIZE = 100


def page_context(scene_view: SceneView, query: Any, *, size: int = paging.PAGE_SIZE) -> dict[str, object]:
    page = paging.page_of(scene_view.reader.seat, scene_view.scene, query, size=size)
    add_bylines(scene_view, page.posts)
    reading = unread.read_page(seat=scene_view.reader.seat, scene=scene_view.scene, page=page)
    context = {"scene_view": scene_view, "scene": scene_view.scene, "page": page, "reading": reading}
    return context | {"link_preview": _preview(scene_view.reader, page, query)}


def _preview(reader: Reader, page: paging.Page, query: Any) -> previews.Preview | None:
    return previews.of_page(page, start=query.get("from", "")) if reader.is_visitor else None


@for_readers
def scene(request: HttpRequest, reader: Reader, scene_slug: str) -> HttpResponse:
    scene_view = SceneView(reader, scene_of(reader, scene_slug))
    draft = waiting_text.waiting(request, scene_view.scene)
    form = PostForm(scene_view=scene_view, initial=draft) if draft else None
    return render(request, "games/scene.html", page_context(scene_view, request.GET) | {"form": form})


@for_readers
def story(request: HttpRequest, reader: Reader, scene_slug: str) -> HttpResponse:
    """The scene with no mechanics. It marks nothing as read, since it leaves out rolls that may be news."""
    scene_view = SceneView(reader, scene_of(reader, scene_slug))
    page = paging.page_of(reader.seat, scene_view.scene, request.GET, story_only=True)
    add_bylines(scene_view, page.posts)
    context = {"scene_view": scene_view, "scene": scene_view.scene, "page": page}
    return render(request, "games/story.html", context | {"link_preview": _preview(reader, page, request.GET)})


def live(request: HttpRequest, slug: str, scene_slug: str) -> HttpResponseBase:
    """The poll. With nothing new it costs one query."""
    if not request.user.is_authenticated:
        return HttpResponse(_("You have been signed out. Sign in again: your draft is kept."), status=401)
    stamp = request.GET.get("stamp", "")
    if Seat.objects.filter(user=request.user.pk, closed_at=None, stamp=stamp).exists():
        return HttpResponse(status=204)
    return _news_of_scene(request, slug, scene_slug=scene_slug)


@for_members
def _news_of_scene(request: HttpRequest, reader: Reader, scene_slug: str) -> HttpResponse:
    scene_view = SceneView(reader, scene_of(reader, scene_slug))
    size = LIVE_PAGE_SIZE if "Live-Scene" in request.headers else paging.PAGE_SIZE
    return render(request, "games/live.html", page_context(scene_view, request.GET, size=size))


@for_members
def first_unread(request: HttpRequest, reader: Reader, scene_slug: str) -> HttpResponse:
    """Go to the first unread post or, on POST, give up on the rest."""
    scene = scene_of(reader, scene_slug)
    posts = unread.unread_posts(reader.seat, scene)
    if request.method != "POST":
        return redirect(posts.first() or f"{scene.get_absolute_url()}#end")
    # What was posted after the button was drawn stays unread.
    drawn = paging.id_of(request.POST.get("seen", ""))
    if last := posts.filter(id__lte=drawn).last():
        unread.mark_read(seat=reader.seat, scene=scene, up_to=last.id)
    return redirect(scene)


@for_members
def prompt(request: HttpRequest, reader: Reader, scene_slug: str, prompt_id: int) -> HttpResponse:
    """Where a notice leads. By now its prompt may have been answered."""
    scene = scene_of(reader, scene_slug)
    if reader.prompts().filter(scene=scene, id=prompt_id).exists():
        return redirect(f"{scene.get_absolute_url()}#awaits-{prompt_id}")
    return redirect("first_unread", reader.campaign.slug, scene.slug)


@changes_once
@require_POST
@for_gms
def move_scene(request: HttpRequest, reader: Reader, scene_slug: str) -> HttpResponse:
    with editing(request, reader) as reader:
        scene = scene_of(reader, scene_slug)
        if still_as_drawn(request, casting.order_of(reader.listed_scenes())):
            casting.move_scene(seat=reader.seat, scene=scene, places=-1 if "up" in request.POST else 1)
    return redirect(reader.campaign)
