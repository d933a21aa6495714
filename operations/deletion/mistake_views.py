"""The pages that remove a scene or a campaign, and the buttons that bring one back."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.audience import Reader
from games.views.access import for_gms, scene_of
from games.views.sending import changes_once, editing, still_as_drawn
from operations.deletion import mistakes


@changes_once
@for_gms
def remove_scene(request: HttpRequest, reader: Reader, scene_slug: str) -> HttpResponse:
    with editing(request, reader) as reader:
        scene = scene_of(reader, scene_slug)
        if scene.off_topic:
            # A campaign has just the one, and could not make another.
            raise Http404
        if scene.put_away:
            return redirect(scene)
        if unsettled := mistakes.unsettled_in(scene):
            return render(request, "deletion/unsettled.html", {"scene": scene, "unsettled": unsettled})
        is_empty = mistakes.is_empty_scene(scene)
        # A later scene can take the slug of one that was deleted.
        seen = f"{scene.id} {is_empty}"
        if request.method == "POST" and still_as_drawn(request, seen):
            if is_empty:
                mistakes.delete_empty_scene(scene)
                messages.success(request, _("The scene has been deleted."))
            else:
                mistakes.set_put_away(seat=reader.seat, scene=scene, put_away=True)
                messages.success(request, _("The scene has been put away."))
            return redirect(reader.campaign)
    return render(request, "deletion/scene.html", {"scene": scene, "is_empty": is_empty, "seen": seen})


@changes_once
@for_gms
def remove_campaign(request: HttpRequest, reader: Reader) -> HttpResponse:
    with editing(request, reader) as reader:
        if reader.campaign.put_away:
            return redirect(reader.campaign)
        is_empty = mistakes.is_empty_campaign(reader.seat)
        seen = f"{reader.campaign.id} {is_empty}"
        if request.method == "POST" and still_as_drawn(request, seen):
            if is_empty:
                mistakes.dissolve_empty_campaign(reader.seat)
                messages.success(request, _("The campaign has been deleted."))
            else:
                mistakes.set_put_away(seat=reader.seat, scene=None, put_away=True)
                messages.success(request, _("The campaign has been put away."))
            return redirect("news")
    return render(request, "deletion/campaign.html", {"is_empty": is_empty, "seen": seen})


@changes_once
@require_POST
@for_gms
def bring_back_scene(request: HttpRequest, reader: Reader, scene_slug: str) -> HttpResponse:
    with editing(request, reader) as reader:
        scene = scene_of(reader, scene_slug)
        mistakes.set_put_away(seat=reader.seat, scene=scene, put_away=False)
    return redirect(scene)


@changes_once
@require_POST
@for_gms
def bring_back_campaign(request: HttpRequest, reader: Reader) -> HttpResponse:
    with editing(request, reader) as reader:
        mistakes.set_put_away(seat=reader.seat, scene=None, put_away=False)
    return redirect(reader.campaign)
