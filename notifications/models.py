import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Campaign, Seat

ADDRESS_LENGTH = 2000


class Device(models.Model):
    """A browser that has subscribed to a user's notices. Its id is in that browser's cookie."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=60)
    service = models.CharField(max_length=12)
    endpoint = models.CharField(max_length=ADDRESS_LENGTH, unique=True)
    # The browser's keys, which only it can decrypt with.
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]


class PushKey(models.Model):
    """The site's one key for push services. It is stored with the subscriptions, which are useless without it."""

    private_pem = models.TextField()


class Following(models.Model):
    """How much of a campaign its member's devices are told. Each level includes those before it."""

    class Level(models.IntegerChoices):
        NOTHING = 0, _("Nothing")
        AWAITED = 1, _("Only what waits for me")
        ADDRESSED = 2, _("Turns, whispers and mentions")
        EVERYTHING = 3, _("Every post")

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="following")
    level = models.PositiveSmallIntegerField(choices=Level, default=Level.ADDRESSED)


class Webhook(models.Model):
    """A campaign's Discord channel. Each scene says whether it is copied there."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    # The GM who pasted it. It lasts only while they are one.
    owner = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    address = models.CharField(max_length=ADDRESS_LENGTH)
    # The owner's stamp, the last post and the prompts when it was last written to.
    stamp = models.CharField(max_length=32, blank=True)
    last_post = models.BigIntegerField(default=0)
    prompts = models.JSONField(default=list)
    delivered_at = models.DateTimeField(null=True)
    # Why its last message did not arrive, if it did not.
    trouble = models.CharField(max_length=200, blank=True)


class Delivery(models.Model):
    """Someone is to be told. It holds no words about play: they are written when it is sent."""

    class Kind(models.TextChoices):
        AT_ONCE = User.Mail.AT_ONCE.value
        DAILY = User.Mail.DAILY.value
        ACCOUNT = "account"
        PUSH = "push"
        DISCORD = "discord"
        # To show that a device or a webhook works.
        TRIAL = "trial"

    kind = models.CharField(max_length=8, choices=Kind)
    # Mail is for a user, a push for a device about a seat, and a message for a webhook.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="letters")
    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="deliveries")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, related_name="deliveries")
    # Only for account mail: the arguments of its `EmailMessage`.
    message = models.JSONField(default=dict)
    queued_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)
    failing_since = models.DateTimeField(null=True)

    class Meta:
        db_table = "mailing_letter"
        constraints = [
            models.UniqueConstraint(
                fields=["user", "kind"], condition=~models.Q(kind="account"), name="one_letter_about_play"
            ),
            models.UniqueConstraint(fields=["device", "seat"], name="one_push_about_a_campaign"),
            models.UniqueConstraint(fields=["device"], condition=models.Q(kind="trial"), name="one_trial_push"),
            models.UniqueConstraint(fields=["webhook", "kind"], name="one_message_for_discord"),
        ]


class Told(models.Model):
    """How things stood for a seat when a channel last wrote to it."""

    stamp = models.CharField(max_length=32)
    # A key for each tiding and pending prompt. A nudge or a reminder changes the key, so the prompt is told again.
    prompts = models.JSONField(default=list)
    last_post = models.BigIntegerField(default=0)
    last_mention = models.BigIntegerField(db_default=0, default=0)

    FIELDS = ("stamp", "prompts", "last_post", "last_mention")

    class Meta:
        abstract = True


class MailedState(Told):
    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="mailed")

    class Meta:
        db_table = "mailing_told"


class PushedState(Told):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="pushed")
    device = models.ForeignKey(Device, models.CASCADE, related_name="pushed", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "seat"], name="one_pushed_state")]


class Loss(models.Model):
    """A device or a campaign's webhook was dropped. It is in its owner's news until they dismiss it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="losses")
    device = models.CharField(max_length=60, blank=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
