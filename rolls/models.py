"""Whose turn it is, and what has been decided ahead. What was dealt and what was done are in the ledger."""

import re
from typing import NotRequired, TypedDict

from django.db import models
from django.urls import reverse

from games.models import Scene, Seat, Speaker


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
    # The GM has asked to see each round before it is dealt.
    gm_deals = models.BooleanField(default=False)
    # Nobody has played in this round yet. Such a round does not deal the next, or the fight would run on for ever.
    idle = models.BooleanField(default=False)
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


class Orders(models.Model):
    """A character's standing orders."""

    speaker = models.OneToOneField(Speaker, models.CASCADE, primary_key=True, related_name="orders")
    # Who played the character when they were given. They do not bind the next player.
    player = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    # In the shape of the system's `StandingOrders`.
    data = models.JSONField()


class PreparedTurn(models.Model):
    """What someone has written for a turn that is still to come: one character's, or a band's."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="prepared_turns")
    # The text outlasts the fight.
    fight = models.ForeignKey(Fight, models.SET_NULL, null=True, related_name="prepared_turns")
    author = models.ForeignKey(Seat, models.CASCADE, related_name="prepared_turns")
    # Whom the text is from, and the ids of those whom it is whispered to. None is the whole scene.
    voice = models.ForeignKey(Speaker, models.CASCADE, related_name="+")
    whisper_to = models.JSONField(null=True)
    story = models.TextField(blank=True)
    notes = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]

    def get_absolute_url(self) -> str:
        return reverse("prepared_turn", args=[self.scene.campaign.slug, self.scene.slug, self.id])

    @property
    def has_words(self) -> bool:
        return bool(self.story or self.notes)


class PreparedMove(models.Model):
    turn = models.ForeignKey(PreparedTurn, models.CASCADE, related_name="moves")
    speaker = models.ForeignKey(Speaker, models.CASCADE, related_name="+")
    # The name of its `Command`, and that command's fields.
    name = models.CharField(max_length=40)
    command = models.JSONField()
    whisper_to = models.JSONField(null=True)
    # Whom it is aimed at if its target has fallen. `rolls.pace.fallbacks` has the values.
    fallback = models.CharField(max_length=100, blank=True)
    # Its dialog as it was filled in, to open it again.
    dialog = models.JSONField(default=dict)
    # Why it could not be played, in its author's language.
    problem = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]


class CaughtUp(models.Model):
    """A GM's stamp when the worker last found nothing to do. Every write to the campaign changes that stamp."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="caught_up")
    stamp = models.CharField(max_length=32)


class Heartbeat(models.Model):
    """One row: when a worker was last running."""

    at = models.DateTimeField()
