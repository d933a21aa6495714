from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render

from games.audience import Reader
from games.reading.scene_view import SceneView
from games.views.access import for_members, scene_of
from games.views.http import HtmxRequest
from rolls.engine.table import Table
from rolls.scene.panel import Panel


@for_members
def cast_member(request: HtmxRequest, reader: Reader, scene_slug: str, speaker_id: UUID) -> HttpResponse:
    """One character's numbers, prompts and buttons, which a crowded scene does not draw until they are asked for."""
    table = Table(SceneView(reader, scene_of(reader, scene_slug)))
    character = next((each for each in table.cast if each.pk == speaker_id), None)
    if not (character and reader.controls(character.speaker)):
        raise Http404
    panel = Panel(table)
    pending = [each for each in panel.pending if each.offers and each.prompt.speaker_id == speaker_id]
    context = {"scene": table.scene, "member": panel.member(character), "pendings": pending if panel.can_act else []}
    return render(request, "rolls/cast_member.html#member" if request.htmx else "rolls/cast_member.html", context)
