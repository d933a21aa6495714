from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.audience import Reader
from games.locking import stamp
from games.views.access import for_gms
from games.views.sending import changes_once, editing, still_as_drawn
from notifications.discord import webhooks
from notifications.discord.forms import DiscordForm
from notifications.models import Webhook


@changes_once
@for_gms
def settings(request: HttpRequest, reader: Reader) -> HttpResponse:
    with editing(request, reader) as reader:
        webhook = Webhook.objects.filter(campaign=reader.campaign).first()
        form = DiscordForm(request.POST or None, reader=reader, is_connected=bool(webhook))
        if form.is_valid():
            if address := form.cleaned_data["address"]:
                webhooks.connect(seat=reader.seat, address=address)
            webhooks.choose_scenes(seat=reader.seat, scenes=form.cleaned_data["scenes"])
            stamp(reader.campaign)
            messages.success(request, _("Saved. A greeting is on its way to the channel.") if address else _("Saved."))
            return redirect("discord", reader.campaign.slug)
    return render(request, "notifications/discord.html", {"form": form, "webhook": webhook})


@changes_once
@require_POST
@for_gms
def disconnect(request: HttpRequest, reader: Reader) -> HttpResponse:
    with editing(request, reader) as reader:
        webhook = Webhook.objects.filter(campaign=reader.campaign).first()
        if webhook and still_as_drawn(request, str(webhook.id)):
            webhooks.disconnect(webhook=webhook)
    return redirect("discord", reader.campaign.slug)
