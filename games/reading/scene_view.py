import hashlib
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.audience import Reader
from games.models import Campaign, Casting, Scene, Speaker
from games.services.posting import why_read_only


def _present(campaign: Campaign, scene: Scene) -> QuerySet[Speaker]:
    if scene.off_topic:
        here = Q(kind=Speaker.Kind.PC, retired=False)
    else:
        here = Q(id__in=Casting.objects.filter(scene=scene, left_after=None).values("speaker"))
    return campaign.speakers.filter(here | Q(kind=Speaker.Kind.NARRATOR))


@dataclass
class SceneView:
    """A scene as one reader finds it now: who is in it, and whom the reader may speak as."""

    reader: Reader
    scene: Scene

    @cached_property
    def _speakers(self) -> list[Speaker]:
        speakers = _present(self.reader.campaign, self.scene)
        return sorted(speakers, key=lambda speaker: (not speaker.is_narrator, not speaker.is_pc, speaker.name))

    @property
    def narrator(self) -> Speaker:
        return self._speakers[0]

    @cached_property
    def voices(self) -> list[Speaker]:
        return [speaker for speaker in self._speakers if self.reader.controls(speaker)]

    @property
    def is_present(self) -> bool:
        """False for a player whose characters have left, who sees nothing of what came after."""
        return bool(self.voices) or self.reader.is_spectator or self.scene.off_topic

    @property
    def cast(self) -> list[Speaker]:
        return self._speakers[1:] if self.is_present else []

    @cached_property
    def cast_version(self) -> str:
        """It changes with whom the reader may speak as, or to."""
        choices = [(each.id, each.name, self.reader.controls(each)) for each in (self.narrator, *self.cast)]
        return hashlib.blake2b(repr(choices).encode(), digest_size=8).hexdigest()

    @property
    def living(self) -> list[Speaker]:
        return [speaker for speaker in self.cast if not speaker.shown.get("dead")]

    @property
    def is_put_away(self) -> bool:
        return self.scene.put_away or self.reader.campaign.put_away

    @property
    def why_read_only(self) -> str:
        if not self.is_present:
            return _("None of your characters is in this scene any more.")
        return why_read_only(self.reader.seat, self.scene)
