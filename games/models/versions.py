from django.db import models

from games.models.campaigns import Campaign, Seat
from games.models.lore import LorePage
from games.models.scenes import Speaker


class Version(models.Model):
    """How one person left a text that several can edit. No page shows it: it is for deleting their account."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="versions")
    # Whose text it is. With neither, it is the campaign's front page.
    speaker = models.ForeignKey(Speaker, models.CASCADE, null=True, related_name="versions")
    page = models.ForeignKey(LorePage, models.CASCADE, null=True, related_name="versions")
    field = models.CharField(max_length=40)
    # None for what release 1.0.0 stored.
    author = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="versions")
    text = models.TextField(blank=True)
