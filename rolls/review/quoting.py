"""A card as plain text or BBCode, for quoting elsewhere."""

from django.utils.translation import gettext as _

from games.models import Entry
from rolls.cards import Card, Line, joined, name_in
from rolls.drawing import card_of


def line_text(line: Line) -> str:
    dice = [f"{faces[0].label}({'+'.join(str(face.value) for face in faces)})" for faces in line.dice]
    total = "" if line.total is None else f"= {line.total}"
    parts = [line.label and f"{line.label}:", *dice, ", ".join(line.tags), total, line.note]
    return " ".join(str(part) for part in parts if part)


def _heading(entry: Entry, card: Card) -> str:
    return joined(entry.speaker_id and name_in(entry, str(entry.speaker_id)), card.title, card.subtitle)


def as_text(entry: Entry, url: str) -> str:
    card = card_of(entry)
    receipt = f"{_('Receipt')}: {entry.receipt}"
    return "\n".join(
        filter(None, [_heading(entry, card), *map(line_text, card.lines), str(card.verdict), receipt, url])
    )


def as_bbcode(entry: Entry, url: str) -> str:
    card = card_of(entry)
    lines = [
        f"[b]{_inert(_heading(entry, card))}[/b]",
        *(_inert(line_text(line)) for line in card.lines),
        card.verdict and f"[b]{_inert(str(card.verdict))}[/b]",
        f"[url={url}]{_('Receipt')} {entry.receipt}[/url]",
    ]
    return "[quote]" + "\n".join(str(line) for line in lines if line) + "[/quote]"


def _inert(text: str) -> str:
    """BBCode has no escape that every forum knows, so typed brackets become round ones."""
    return text.translate(str.maketrans("[]", "()"))
