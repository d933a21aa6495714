"""Taking one person's words out of the texts that several can edit: the front page, and characters' prose."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import Q

from characters.models import Character
from characters.prose import prose_of, save_prose
from games.models import Campaign, Seat, Speaker, Version
from games.services.versions import FRONT_PAGE


def erase_prose(campaign: Campaign, seats: list[Seat]) -> None:
    """A text with no known author goes only from their own characters, or if nobody else ever had a seat."""
    leaving: set[UUID | None] = {seat.id for seat in seats}
    with_unknown = leaving | {None}
    if not campaign.seats.exclude(id__in=leaving).exclude(role=Seat.Role.OPERATOR).exists():
        leaving = with_unknown
    front_page = _take_out(campaign, None, FRONT_PAGE, campaign.front_page, leaving)
    Campaign.objects.filter(pk=campaign.pk).update(front_page=front_page)
    own = _own_characters(campaign, seats)
    for character in Character.objects.filter(speaker__campaign=campaign).select_related("speaker__campaign"):
        authors = with_unknown if character.pk in own else leaving
        before = prose_of(character)
        after = {field: _take_out(campaign, character.speaker, field, text, authors) for field, text in before.items()}
        if after != before:
            save_prose(character, after)


def _own_characters(campaign: Campaign, seats: list[Seat]) -> set[UUID]:
    """Those that they play, and those that they made as a player and left behind."""
    made = campaign.entries.filter(seat__in=seats, kind="character").exclude(seat__role=Seat.Role.GM)
    left_behind = Q(kind=Speaker.Kind.PC, player=None, id__in=made.values("speaker"))
    return set(campaign.speakers.filter(Q(player__in=seats) | left_behind).values_list("id", flat=True))


def _take_out(
    campaign: Campaign, speaker: Speaker | None, field: str, text: str, authors: Collection[UUID | None]
) -> str:
    """Remove these authors from a text's versions, and give what is left of the text."""
    versions = list(campaign.versions.filter(speaker=speaker, field=field).order_by("id"))
    if not versions:
        return "" if None in authors else text
    theirs = _lines_of(authors, versions)
    last_of_others = ""
    for version in versions:
        if version.author_id not in authors:
            version.text = last_of_others = _without(theirs, version.text)
            version.save(update_fields=["text"])
    latest, left = versions[-1], _without(theirs, text)
    if latest.author_id in authors and left != text:
        # What they wrote over comes back. What they only cut stays cut.
        left = last_of_others
    Version.objects.filter(id__in=[each.id for each in versions if each.author_id in authors]).delete()
    return left


def _lines_of(authors: Collection[UUID | None], versions: list[Version]) -> set[str]:
    """A line belongs to whoever first saved it, however many later versions keep it."""
    first_saved_by: dict[str, UUID | None] = {}
    for version in versions:
        for line in version.text.splitlines():
            first_saved_by.setdefault(line.strip(), version.author_id)
    return {line for line, author in first_saved_by.items() if line and author in authors}


def _without(lines: set[str], text: str) -> str:
    kept = [line for line in text.splitlines() if line.strip() not in lines]
    if kept == text.splitlines():
        return text
    return "\n".join(kept).strip("\n")
