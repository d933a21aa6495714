from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models import Seat


class Letter(models.Model):
    """A queued mail. One about play is composed when it is sent, from what its reader may see then."""

    class Kind(models.TextChoices):
        AT_ONCE = User.Mail.AT_ONCE.value
        DAILY = User.Mail.DAILY.value
        ACCOUNT = "account"

    kind = models.CharField(max_length=8, choices=Kind)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="letters")
    # Only for account mail: the arguments of its `EmailMessage`.
    message = models.JSONField(default=dict)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)
    failing_since = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "kind"], condition=~models.Q(kind="account"), name="one_letter_about_play"
            )
        ]


class MailedState(models.Model):
    """How things stood for a seat when its mail was last composed."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="mailed")
    stamp = models.CharField(max_length=32)
    # A key for each pending prompt. A nudge or a reminder changes the key, so the prompt is mailed again.
    prompts = models.JSONField(default=list)
    last_post = models.BigIntegerField(default=0)

    class Meta:
        db_table = "mailing_told"
