import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.limits import REQUEST_LENGTH
from games.models.campaigns import Campaign


class SeatRequest(models.Model):
    """Someone asks to play in a listed campaign."""

    class Status(models.TextChoices):
        PENDING = "pending"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        # The campaign was put away or taken down before anyone answered.
        LAPSED = "lapsed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seat_requests")
    # As it was listed. Once it has left the list, a new name is not for the applicant to read.
    campaign_name = models.CharField(max_length=100)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seat_requests")
    text = models.TextField(blank=True, max_length=REQUEST_LENGTH)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    asked_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    # It is in the applicant's news until they have seen how it ended.
    in_news = models.BooleanField(default=True)

    class Meta:
        ordering = ["asked_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "user"], condition=models.Q(status="pending"), name="one_pending_request"
            ),
            models.CheckConstraint(
                condition=models.Q(status="pending") | models.Q(text=""), name="closed_requests_keep_no_words"
            ),
        ]

    @property
    def is_pending(self) -> bool:
        return self.status == self.Status.PENDING
