from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.audience import Reader
from games.errors import Refusal
from games.locking import stamp
from games.newcomer_forms import OpennessForm
from games.reading import tables
from games.views.access import for_gms
from games.views.sending import changes_once, editing


@changes_once
@for_gms
def openness(request: HttpRequest, reader: Reader) -> HttpResponse:
    """Where a GM lists a campaign, or makes it public."""
    with editing(request, reader) as editor:
        campaign = editor.campaign
        if campaign.put_away:
            raise Refusal(_("This campaign has been put away."))
        if campaign.taken_down_at:
            return render(request, "tables/openness.html", status=409 if request.POST else 200)
        form = OpennessForm(request.POST or None, campaign=campaign)
        if form.is_valid():
            form.save()
            stamp(campaign)
            messages.success(request, _("Saved."))
            return redirect("openness", campaign.slug)
    context = {
        "form": form,
        "listing": tables.listing_of(campaign.slug),
        "open_scenes": campaign.scenes.filter(open_to_spectators=True),
        "address": request.build_absolute_uri(campaign.get_absolute_url()),
    }
    return render(request, "tables/openness.html", context)
