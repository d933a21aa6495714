from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.audience import Reader
from games.reading import waiting
from games.views.access import for_gms
from games.views.sending import changes_once, editing, still_as_drawn


@for_gms
def waiting_list(request: HttpRequest, reader: Reader) -> HttpResponse:
    prompts = reader.prompts().filter(held=False).select_related("scene", "speaker__player__user").order_by("opened_at")
    context = {"prompts": list(prompts), "members": waiting.members(reader), "readers": {reader.campaign.id: reader}}
    return render(request, "games/waiting.html", context)


@changes_once
@require_POST
@for_gms
def nudge(request: HttpRequest, reader: Reader, prompt_id: int) -> HttpResponse:
    with editing(request, reader) as reader:
        prompt = get_object_or_404(reader.campaign.prompts, pk=prompt_id)
        last_nudge = prompt.nudged_at.isoformat() if prompt.nudged_at else ""
        if prompt.closed_at:
            messages.warning(request, _("That has already been answered."))
        elif still_as_drawn(request, last_nudge):
            waiting.nudge(seat=reader.seat, prompt=prompt)
            messages.success(request, _("Nudged. They will see it in their news."))
    return redirect("waiting", reader.campaign.slug)
