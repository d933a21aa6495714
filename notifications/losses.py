"""Dropping a device or a webhook that is gone, and telling whoever could set it up again."""

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Seat
from notifications.discord.webhooks import disconnect
from notifications.mail import subscribers
from notifications.models import Delivery, Device, Loss, Webhook
from notifications.text import one_line


def drop_address_of(delivery: Delivery) -> None:
    if delivery.device:
        _drop_device(delivery.device)
    elif delivery.webhook:
        drop_webhook(delivery.webhook)


@transaction.atomic
def _drop_device(device: Device) -> None:
    deleted, _counts = Device.objects.filter(pk=device.pk).delete()
    if deleted:
        _tell(Loss(user=device.user, device=device.name))


@transaction.atomic
def drop_webhook(webhook: Webhook) -> None:
    if disconnect(webhook=webhook):
        gms = webhook.campaign.seats.filter(role=Seat.Role.GM, closed_at=None)
        for user in User.objects.filter(seats__in=gms):
            _tell(Loss(user=user, campaign=webhook.campaign))


def _tell(loss: Loss) -> None:
    """By mail too, since they may be counting on that channel to bring them to the site."""
    loss.save()
    if not (settings.MAIL_ENABLED and subscribers.subscribers().filter(pk=loss.user_id).exists()):
        return
    with loss.user.being_written_to():
        send_mail(
            settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + _("Some notices have stopped"),
            f"{in_words(loss)}\n\n{settings.SITE_URL}{page_to_mend(loss)}\n",
            from_email=None,
            recipient_list=[subscribers.verified_address(loss.user)],
        )


def in_words(loss: Loss) -> str:
    if loss.campaign:
        message = _("%(campaign)s is no longer copied to Discord: its webhook was deleted, or the GM who gave it left.")
        return message % {"campaign": one_line(loss.campaign.name)}
    return _("Notices no longer reach one of your devices (%(device)s).") % {"device": loss.device}


def page_to_mend(loss: Loss) -> str:
    return reverse("discord", args=[loss.campaign.slug]) if loss.campaign else reverse("notices")
