"""A prepared turn's own page, where its text is changed, posted or discarded."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.audience import Reader
from games.errors import Refusal
from games.forms import EditPostForm
from games.locking import stamp
from games.reading.scene_view import SceneView
from games.services.posting import write_post
from games.views.access import for_members, scene_of
from games.views.sending import changes_once, editing
from rolls.engine.table import Table
from rolls.models import PreparedTurn
from rolls.pace import prepared
from rolls.scene.ahead import view_of


@changes_once
@for_members
def prepared_turn(request: HttpRequest, reader: Reader, scene_slug: str, turn_id: int) -> HttpResponse:
    with editing(request, reader) as reader:
        scene = scene_of(reader, scene_slug)
        turn = prepared.turns_for(reader, scene).filter(pk=turn_id).first()
        if turn and "discard" in request.POST and turn.author.closed_at:
            turn.delete()
            stamp(reader.campaign)
            return redirect(f"{scene.get_absolute_url()}#end")
        if request.method == "POST" and not (turn and turn.author_id == reader.seat.id):
            # Its error page gives back what was typed.
            raise Refusal(_("Nothing was saved: that turn has been played or withdrawn, or is not yours."))
        if not turn:
            raise Http404
        form = EditPostForm(request.POST or None, initial={"story": turn.story, "notes": turn.notes})
        form.may_be_empty = True
        scene_view = SceneView(reader, scene)
        if form.is_valid():
            turn.story, turn.notes = form.cleaned_data["story"], form.cleaned_data["notes"]
            _save(scene_view, turn, request.POST.get("then", ""))
            stamp(reader.campaign)
            return redirect(f"{scene.get_absolute_url()}#end")
    context = {
        "form": form,
        "scene": scene,
        "shown": view_of(Table(scene_view), turn),
    }
    return render(request, "rolls/prepared_turn.html", context)


def _save(scene_view: SceneView, turn: PreparedTurn, then: str) -> None:
    turn.save()
    if then == "post" and (story := prepared.take_words(turn, scene_view)):
        seat, scene = scene_view.reader.seat, scene_view.scene
        write_post(
            seat=seat,
            scene=scene,
            speaker=story.speaker,
            recipients=story.recipients,
            story=story.text,
            notes=story.notes,
        )
    if then in ("post", "withdraw"):
        turn.moves.all().delete()
    prepared.drop_empty_turns(scene_view.scene)
