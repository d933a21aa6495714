"""An entry in one line, which opens into its card. Like the card, it is drawn from the stored entry alone."""

from dataclasses import dataclass, field
from threading import Lock

from cachetools import LRUCache, cached
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.lazy_text import LazyText
from games.ledger.shapes import Automatic
from games.models import Entry
from rolls.cards.automatic import AUTOMATIC
from rolls.cards.drawing import card_of
from rolls.cards.parts import Card, Face, Line, Tone, joined, name_in
from rolls.catalogue.base import Layout, kind_of
from rolls.catalogue.details import Dismissal

# More than these would not fit the line on a phone.
MOST_DICE = 4
MOST_CARDS = 8


@dataclass
class Gist:
    what: LazyText
    faces: list[Face] = field(default_factory=list)
    modifiers: list[str] = field(default_factory=list)
    total: int | str | None = None
    verdict: LazyText = ""
    tone: Tone = "plain"
    tags: list[str] = field(default_factory=list)


def gist_of(entry: Entry) -> Gist:
    card, kind = card_of(entry), kind_of(entry)
    faces = [face for line in card.lines for die in line.dice for face in die]
    if kind.layout is Layout.DIVIDER:
        # Dice, without their modifiers and names, would pass for the order.
        cards = [face for face in faces if "card" in face.style.split()]
        return Gist(card.title, cards[:MOST_CARDS])
    gist = Gist(card.gist or kind.label, verdict=card.upshot or card.verdict, tone=card.tone)
    if entry.is_roll and len(faces) <= MOST_DICE:
        gist.faces = faces
    if len(card.lines) == 1:
        _add_total(gist, card.lines[0])
    if "corrects" in entry.data:
        gist.what = _("Correction")
    elif "repeats" in entry.data:
        _as_reroll(gist, entry)
    elif not entry.is_roll and not card.gist and card.title not in (kind.label, entry.reason):
        gist.what = card.title
    if card.progress or card.gist_lists_effects or (not gist.verdict and gist.total is None):
        gist.tags = _changes(entry, card)
    # Most lines are automatic, and their cards say so. This is the one that its player did not choose.
    if entry.detail.automatic is Automatic.OVERDUE:
        gist.tags.append(str(AUTOMATIC[Automatic.OVERDUE].label))
    return gist


def _add_total(gist: Gist, line: Line) -> None:
    # Without its modifiers, a sum would read «5 = 3».
    if gist.faces and isinstance(line.total, int):
        gist.modifiers = line.tags
    if gist.modifiers or line.total not in [face.value for face in gist.faces]:
        gist.total = line.total


def _as_reroll(gist: Gist, entry: Entry) -> None:
    gist.what = _("Damage reroll") if "amends" in entry.data else _("Reroll")
    if "replaces" not in entry.data and "amends" not in entry.data:
        gist.verdict, gist.tone = _("No better"), "bad"


def _changes(entry: Entry, card: Card) -> list[str]:
    if card.progress:
        return [f"{card.progress[0]} / {card.progress[1]}"]
    if entry.kind == Dismissal.key():
        return [str(card.subtitle)] if card.subtitle else []
    if card.effects:
        own = name_in(entry, entry.data["character"])
        return [joined(line.label != own and line.label, ", ".join(line.tags)) for line in card.effects]
    return [tag for line in card.lines for tag in line.tags]


@cached(LRUCache(5000), key=lambda entry: (entry.hash, get_language(), entry.is_erased), lock=Lock())
def gist_html(entry: Entry) -> SafeString:
    return render_to_string("rolls/gist.html", {"gist": gist_of(entry)})
