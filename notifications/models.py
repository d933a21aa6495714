from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models import Seat


class Letter(models.Model):
    """A mail in the queue. One about play has no words until it is sent, so it cannot outlive its reader's access."""

    class Kind(models.TextChoices):
        AT_ONCE = User.Mail.AT_ONCE.value
        DAILY = User.Mail.DAILY.value
        ACCOUNT = "account"

    kind = models.CharField(max_length=8, choices=Kind)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="letters")
    # Of an account's mail: the arguments that make the message again.
    message = models.JSONField(default=dict)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "kind"], condition=~models.Q(kind="account"), name="one_letter_about_play"
            )
        ]


class Told(models.Model):
    """How things stood for a seat when its mail was last composed."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="told")
    stamp = models.CharField(max_length=32)
    # A key for each prompt that awaited it, which a nudge changes.
    prompts = models.JSONField(default=list)
    last_post = models.BigIntegerField(default=0)
