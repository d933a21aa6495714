"""Taking one person's words out of the texts that several can edit: the front page, characters' prose and lore."""

from collections.abc import Collection, Mapping
from difflib import SequenceMatcher
from uuid import UUID

from django.db.models import Q, QuerySet

from characters.models import Character
from characters.prose import prose_of, save_prose
from games.limits import POST_LENGTH
from games.models import Campaign, LorePage, Seat, Speaker, Version
from games.services import lore
from games.services.versions import FRONT_PAGE

# Each line of whoever leaves, with the lines of others that it was written over.
Beneath = Mapping[str, list[str]]


def erase_prose(campaign: Campaign, seats: list[Seat]) -> None:
    """A text with no known author goes only from their own characters, or if nobody else ever had a seat."""
    leaving: set[UUID | None] = {seat.id for seat in seats}
    with_unknown = leaving | {None}
    if not campaign.seats.exclude(id__in=leaving).exclude(role=Seat.Role.OPERATOR).exists():
        leaving = with_unknown
    front_page = _take_out(campaign.versions.filter(speaker=None, page=None), FRONT_PAGE, campaign.front_page, leaving)
    Campaign.objects.filter(pk=campaign.pk).update(front_page=front_page)
    own = _own_characters(campaign, seats)
    for character in Character.objects.filter(speaker__campaign=campaign).select_related("speaker__campaign"):
        authors = with_unknown if character.pk in own else leaving
        before = prose_of(character)
        history = character.speaker.versions.all()
        # The notes of rows that are gone.
        history.exclude(field__in=before).delete()
        after = {field: _take_out(history, field, text, authors) for field, text in before.items()}
        if after != before:
            save_prose(character, after)
    for page in campaign.lore.all():
        _erase_from_page(page, leaving)


def _erase_from_page(page: LorePage, authors: Collection[UUID | None]) -> None:
    before = lore.words_of(page)
    after = {field: _take_out(page.versions.all(), field, text, authors) for field, text in before.items()}
    if not any(after.values()):
        page.delete()
    elif after != before:
        lore.set_words(page, **after)


def _own_characters(campaign: Campaign, seats: list[Seat]) -> set[UUID]:
    """Those that they play, and those that they made as a player and left behind."""
    made = campaign.entries.filter(seat__in=seats, kind="character").exclude(seat__role=Seat.Role.GM)
    left_behind = Q(kind=Speaker.Kind.PC, player=None, id__in=made.values("speaker"))
    return set(campaign.speakers.filter(Q(player__in=seats) | left_behind).values_list("id", flat=True))


def _take_out(history: QuerySet[Version], field: str, text: str, authors: Collection[UUID | None]) -> str:
    """Remove these authors from a text's versions, and give what is left of the text."""
    versions = list(history.filter(field=field).order_by("id"))
    if not versions:
        return "" if None in authors else text
    beneath: dict[str, list[str]] = {line: [] for line in _lines_of(authors, versions)}
    previous = ""
    for version in versions:
        saved = version.text
        if version.author_id in authors:
            beneath |= _written_over(beneath, previous, saved)
        version.text, previous = _without(beneath, saved), saved
        version.save(update_fields=["text"])
    return _without(beneath, text)


def _lines_of(authors: Collection[UUID | None], versions: list[Version]) -> set[str]:
    """A line belongs to whoever first saved it, however many later versions keep it."""
    first_saved_by: dict[str, UUID | None] = {}
    for version in versions:
        for line in version.text.splitlines():
            first_saved_by.setdefault(line.strip(), version.author_id)
    return {line for line, author in first_saved_by.items() if line and author in authors}


def _written_over(beneath: Beneath, before: str, after: str) -> Beneath:
    """What lies beneath each of their lines that this edit adds. What it only cuts lies beneath none, and stays cut."""
    old, new = before.splitlines(), after.splitlines()
    found: dict[str, list[str]] = {}
    changes = SequenceMatcher(lambda line: not line.strip(), old, new).get_opcodes()
    for _change, old_start, old_end, new_start, new_end in changes:
        added = [line.strip() for line in new[new_start:new_end] if line.strip() in beneath and line not in old]
        if added:
            found |= {line: [] for line in added}
            found[added[0]] = _without(beneath, "\n".join(old[old_start:old_end])).splitlines()
    return found


def _without(beneath: Beneath, text: str) -> str:
    lines = text.splitlines()
    if not any(line.strip() in beneath for line in lines):
        return text
    restored: list[str] = []
    for line in lines:
        if line.strip() in beneath:
            # Someone may have put a line back by hand.
            restored += [each for each in beneath[line.strip()] if not each or each not in lines + restored]
        else:
            restored.append(line)
    if len("\n".join(restored)) > POST_LENGTH:
        # A sheet that is too long cannot be read.
        restored = [line for line in lines if line.strip() not in beneath]
    return "\n".join(restored).strip("\n")
