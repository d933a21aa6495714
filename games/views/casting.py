"""The GM's forms for a scene: its title, its cast and its map."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.audience import Reader
from games.models import Scene
from games.scene_forms import EditSceneForm, SceneForm
from games.services.casting import save_scene
from games.views.access import for_gms, scene_of
from games.views.pictures import converts_pictures
from games.views.sending import changes_once, creates_once, editing


@converts_pictures(SceneForm)
@creates_once
@for_gms
def new_scene(request: HttpRequest, reader: Reader) -> HttpResponse:
    form = SceneForm(request.POST or None, request.FILES or None, reader=reader)
    if form.is_valid():
        scene = _save(reader, form)
        return redirect(scene)
    return render(request, "form_page.html", {"form": form, "title": _("New scene"), "submit": _("Save")})


@converts_pictures(EditSceneForm)
@changes_once
@for_gms
def edit_scene(request: HttpRequest, reader: Reader, scene_slug: str) -> HttpResponse:
    with editing(request, reader) as reader:
        scene = scene_of(reader, scene_slug)
        form = EditSceneForm(request.POST or None, request.FILES or None, reader=reader, scene=scene)
        if form.is_valid():
            _save(reader, form)
            return redirect(scene)
    context = {"form": form, "title": _("Scene and cast"), "submit": _("Save"), "back": scene.get_absolute_url()}
    return render(request, "games/edit_scene.html", context | {"scene": scene})


def _save(reader: Reader, form: SceneForm) -> Scene:
    cast, new_map = form.cleaned_data.get("cast", []), form.cleaned_data["new_map"]
    return save_scene(seat=reader.seat, scene=form.instance, cast=cast, new_map=new_map)
