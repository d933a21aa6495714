"""Keeping who wrote a front page, a character's prose or a page of lore."""

from collections.abc import Mapping

from django.db.models import QuerySet

from games.models import LorePage, Seat, Speaker, Version

FRONT_PAGE = "front_page"


def keep(
    *,
    seat: Seat,
    speaker: Speaker | None = None,
    page: LorePage | None = None,
    before: Mapping[str, str],
    after: Mapping[str, str],
) -> None:
    """Both map a field to its text. The caller holds the campaign's lock."""
    for field, text in after.items():
        old = before.get(field, "")
        if text == old:
            continue
        where = {"campaign": seat.campaign, "speaker": speaker, "page": page, "field": field}
        last = Version.objects.filter(**where).order_by("id").last()
        if not last and old:
            Version.objects.create(**where, author=None, text=old)
        if last and last.author_id == seat.id:
            last.delete()
        Version.objects.create(**where, author=seat, text=text)


def forget_unseen(*, speaker: Speaker, prose: Mapping[str, str]) -> None:
    """For a hand-over. What was written over before it must never come back for the new player to read."""
    keep_only(speaker.versions.exclude(field="description"), prose)


def keep_only(versions: QuerySet[Version], prose: Mapping[str, str]) -> None:
    """Drop from these versions every line that the prose no longer has."""
    for version in versions:
        shown = prose.get(version.field, "").splitlines()
        version.text = "\n".join(line for line in version.text.splitlines() if line in shown)
        version.save(update_fields=["text"])


def keep_front_page(*, seat: Seat, before: str, after: str) -> None:
    keep(seat=seat, before={FRONT_PAGE: before}, after={FRONT_PAGE: after})
