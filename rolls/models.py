"""Whose turn it is. This is bookkeeping: what was dealt and what was done are in the ledger."""

import re
from typing import NotRequired, TypedDict

from django.db import models

from games.models import Scene, Speaker


def band_of(speaker: Speaker) -> str:
    """The name that numbered NPCs share, as «Guard» for «Guard 2»."""
    numbered = re.fullmatch(r"(.+?)\s*\d+", speaker.name)
    return numbered[1] if numbered and not speaker.is_pc else ""


class Deed(TypedDict):
    """Something that a combatant has done this round."""

    entry: int
    deed: str
    # The id of whom it was done to.
    to: str | None
    ends_turn: bool
    # The place in the order of someone who gave up a hold.
    rank: NotRequired[int]


class Fight(models.Model):
    scene = models.OneToOneField(Scene, models.CASCADE, related_name="fight")
    round = models.PositiveIntegerField(default=0)
    # Play by post is slow, so the player characters ahead of the next NPC may act in any order.
    free_order = models.BooleanField(default=False)
    # Whatever the system keeps from round to round.
    data = models.JSONField(default=dict)


class Combatant(models.Model):
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="combatants", db_index=False)
    speaker = models.ForeignKey(Speaker, models.CASCADE, related_name="+")
    # Members of a squad share a card.
    squad = models.CharField(max_length=80, blank=True)
    card = models.CharField(max_length=12, blank=True)
    # The highest acts first.
    rank = models.IntegerField(default=0)
    acted = models.BooleanField(default=False)
    on_hold = models.BooleanField(default=False)
    # A list of `Deed`.
    done = models.JSONField(default=list)

    class Meta:
        ordering = ["-rank", "id"]
        constraints = [models.UniqueConstraint(fields=["fight", "speaker"], name="fights_once")]


class Watermark(models.Model):
    """How far the ledger had got when something last happened in a scene. `rolls.engine.watermarks` keeps them."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+", db_index=False)
    # The name of a move, or "moved_on".
    event = models.CharField(max_length=40)
    # A character's id, or a roll's number.
    subject = models.CharField(max_length=36)
    seq = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "subject", "event"], name="one_watermark")]
