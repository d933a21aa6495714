"""A card as plain text or BBCode, for quoting elsewhere."""

from django.utils.translation import gettext as _

from games.models import Campaign
from games.reading.previews import Preview
from rolls.cards.drawing import card_of
from rolls.cards.parts import Card, Line, joined, name_in
from rolls.scene.entries import EntryView


def line_text(line: Line) -> str:
    dice = [f"{faces[0].label}({'+'.join(str(face.value) for face in faces)})" for faces in line.dice]
    total = "" if line.total is None else f"= {line.total}"
    parts = [line.label and f"{line.label}:", *dice, ", ".join(line.tags), total, line.note]
    return " ".join(str(part) for part in parts if part)


def lines_text(card: Card) -> list[str]:
    return [line_text(line) for line in (*card.lines, *card.effects)]


def _parts(shown: EntryView) -> tuple[str, list[str], str, list[str]]:
    """The heading, the dice, the verdict and the small print: a voided roll is quoted as voided."""
    entry, card = shown.entry, card_of(shown.entry)
    heading = joined(entry.speaker_id and name_in(entry, str(entry.speaker_id)), card.title, card.subtitle)
    small_print = [*map(str, card.remarks), *(mark for mark, _seq in shown.marks)]
    return heading, lines_text(card), str(card.verdict), small_print


def as_text(shown: EntryView, url: str) -> str:
    heading, lines, verdict, small_print = _parts(shown)
    receipt = f"{_('Receipt')}: {shown.entry.receipt}"
    return "\n".join(filter(None, [heading, *lines, verdict, *small_print, receipt, url]))


def as_bbcode(shown: EntryView, url: str) -> str:
    heading, lines, verdict, small_print = _parts(shown)
    quoted = [
        f"[b]{_inert(heading)}[/b]",
        *map(_inert, lines),
        verdict and f"[b]{_inert(verdict)}[/b]",
        *(f"[i]{_inert(each)}[/i]" for each in small_print),
        f"[url={url}]{_('Receipt')} {shown.entry.receipt}[/url]",
    ]
    return "[quote]" + "\n".join(filter(None, quoted)) + "[/quote]"


def as_preview(shown: EntryView, campaign: Campaign) -> Preview:
    heading, lines, verdict, small_print = _parts(shown)
    # A forum cuts a long description short, so that a roll was voided comes before its dice.
    description = joined(*small_print, verdict, *lines, campaign.name)
    return Preview(heading, description, shown.entry.get_absolute_url(), image_path="")


def _inert(text: str) -> str:
    """BBCode has no escape that every forum knows, so typed brackets become round ones."""
    return text.translate(str.maketrans("[]", "()"))
