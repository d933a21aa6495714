from collections.abc import Collection

from django.db import models
from django.urls import reverse

from games.models import Speaker


class Character(models.Model):
    """A speaker's sheet and live state. Their numbers change only through the effects of ledger entries."""

    speaker = models.OneToOneField(Speaker, models.PROTECT, primary_key=True, related_name="character")
    # Both in the shape of the campaign's system. The sheet is empty until it is first filled in.
    sheet = models.JSONField(default=dict)
    # Only the fields that were ever set. The narrator's state is the table's: the GM's pool, house rules.
    state = models.JSONField(default=dict)
    # By id, the typed names of the conditions that it has had. State is in the ledger's bodies, which hold no words.
    condition_names = models.JSONField(default=dict)
    gear = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    secret_defences = models.BooleanField(default=False)

    # Not stored. The scenes that it has moved on from, whose conditions count no more even before an entry ends them.
    scenes_left: Collection[int | None] = ()

    def __str__(self) -> str:
        return str(self.speaker)

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.speaker.campaign.slug, self.pk])


def characters_of(speakers: list[Speaker]) -> list[Character]:
    """In one query. The narrator has no row until their state first changes."""
    stored = Character.objects.in_bulk([speaker.id for speaker in speakers])
    characters = [stored.get(speaker.id) or Character() for speaker in speakers]
    for character, speaker in zip(characters, speakers, strict=True):
        character.speaker = speaker
    return characters
