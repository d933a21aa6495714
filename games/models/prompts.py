from datetime import datetime
from typing import ClassVar

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.lazy_text import LazyText
from games.models.campaigns import Campaign
from games.models.entries import Entry
from games.models.scenes import Scene, Speaker


class Prompt(models.Model):
    """Something that awaits someone: a turn, a request, a blow, a contest. `rolls` opens and closes them."""

    # What each kind says, with `%(name)s` for the speaker. Whoever opens a kind registers it.
    LABELS: ClassVar[dict[str, LazyText]] = {}

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="prompts", db_index=False)
    scene = models.ForeignKey(Scene, models.PROTECT, related_name="prompts", db_index=False)
    speaker = models.ForeignKey(Speaker, models.PROTECT, related_name="prompts")
    # When set, `speaker` is only the prompt's subject, and its player does not see the prompt.
    for_gm = models.BooleanField(default=False)
    # A player's prompt passes to the GM while its character is out of the scene, or in no state to answer it.
    absent = models.BooleanField(default=False)
    unfit = models.BooleanField(default=False)
    kind = models.CharField(max_length=40)
    data = models.JSONField(default=dict)
    # Prompts that are resolved together share a group.
    group = models.CharField(max_length=40, blank=True)
    opened_by = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="prompts_opened")
    closed_by = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="prompts_closed")
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    # The GM's own, for a roll that they ask for.
    deadline = models.DateTimeField(null=True)
    nudged_at = models.DateTimeField(null=True)

    # `rolls.pace` keeps the rest.
    # It waits for another prompt's answer, so nobody is told of it yet.
    held = models.BooleanField(default=False)
    # It is left to be answered by hand, whatever the orders say: an automatic answer failed, or was voided.
    by_hand = models.BooleanField(default=False)
    # How many automatic steps it has led to.
    steps = models.PositiveIntegerField(default=0)
    # At the campaign's pace. While the clock is stopped it has `time_left` instead.
    due_at = models.DateTimeField(null=True)
    # The pace and the player that it was started for. If either changes, it starts again.
    timed_for = models.CharField(max_length=40, blank=True)
    time_left = models.DurationField(null=True)
    remind_at = models.DateTimeField(null=True)
    reminded = models.BooleanField(default=False)
    lapsed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["campaign"], condition=models.Q(closed_at=None), name="open_prompts"),
            models.Index(fields=["scene", "group"]),
        ]

    def get_absolute_url(self) -> str:
        return reverse("prompt", args=[self.campaign.slug, self.scene.slug, self.id])

    @property
    def label(self) -> str:
        return self.LABELS[self.kind] % {"name": self.speaker}

    @property
    def reason(self) -> str:
        """The reason of the entry that opened it. Some of the prompt's readers may not see that entry."""
        return self.opened_by.reason if self.opened_by else ""

    @property
    def is_gms(self) -> bool:
        """Only a GM can answer it, whoever plays its character."""
        return self.for_gm or self.absent or self.unfit

    @property
    def awaits_gm(self) -> bool:
        return self.is_gms or self.speaker.player_id is None

    @property
    def due(self) -> datetime | None:
        return self.due_at or self.deadline

    @property
    def overdue(self) -> bool:
        return self.due is not None and self.due < timezone.now()
