"""What has happened since: since a roll was made, or since a button was drawn."""

from collections.abc import Iterable

from games.models import Entry, Scene
from rolls.models import Watermark

# A character's turn or the round has ended, or a fight has started or ended.
MOVED_ON = "moved_on"


def mark(scene: Scene, event: str, subjects: Iterable[object], seq: int) -> None:
    Watermark.objects.bulk_create(
        [Watermark(scene=scene, event=event, subject=str(subject), seq=seq) for subject in subjects],
        update_conflicts=True,
        unique_fields=["scene", "subject", "event"],
        update_fields=["seq"],
    )


def move_on(scene: Scene, characters: Iterable[object]) -> None:
    last_seq = Entry.objects.filter(campaign=scene.campaign_id).values_list("seq", flat=True).latest("seq")
    mark(scene, MOVED_ON, characters, last_seq)


def events_after(scene: Scene, subject: object, seq: int) -> set[str]:
    later = Watermark.objects.filter(scene=scene, subject=str(subject), seq__gt=seq)
    return set(later.values_list("event", flat=True))
