"""An entry's card, drawn from the stored entry alone, so that it reads the same for ever."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from threading import Lock

from cachetools import LRUCache, cached
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from characters import wording
from characters.systems import sheet_system
from games.ledger.shapes import Effect
from games.models import Entry
from rolls.cards.automatic import AUTOMATIC
from rolls.cards.parts import Card, Line, name_in
from rolls.catalogue.base import kind_of
from rolls.catalogue.registry import Registry

# A kind with no drawer has a card of its label, its reason and its effects.
DRAWERS = Registry[Callable[[Entry], Card]]("card")
draws = DRAWERS.register


def card_of(entry: Entry) -> Card:
    label = kind_of(entry).label
    card = DRAWERS[entry.kind](entry) if entry.kind in DRAWERS else Card()
    if entry.reason and not card.title:
        card.title = entry.reason
        card.subtitle = card.subtitle or label
    card.title = card.title or label
    card.effects = _effects(entry)
    card.remarks += _remarks(entry)
    return card


@cached(LRUCache(5000), key=lambda entry: (entry.hash, get_language(), entry.is_erased), lock=Lock())
def card_html(entry: Entry) -> SafeString:
    return render_to_string("rolls/card.html", {"card": card_of(entry), "entry": entry})


def _effects(entry: Entry) -> list[Line]:
    system = sheet_system(entry.campaign.system)
    labels = entry.words["labels"] | entry.words["names"]
    changes: dict[str, list[str]] = {}
    for effect in _joined_up(entry.effects):
        changes.setdefault(effect.character, []).extend(wording.change_names(system, effect, labels))
    return [Line(name_in(entry, character), tags=tags) for character, tags in changes.items() if tags]


def _joined_up(effects: Sequence[Effect]) -> list[Effect]:
    """A count that rises twice running, as by a power's two payments, reads as one change."""
    joined: list[Effect] = []
    for effect in effects:
        if joined and joined[-1].place == effect.place and _rises(joined[-1]) and _rises(effect):
            joined[-1] = replace(joined[-1], after=effect.after)
        else:
            joined.append(effect)
    return joined


def _rises(effect: Effect) -> bool:
    return (effect.difference or 0) > 0


def _remarks(entry: Entry) -> list[str]:
    remarks, body = [], entry.data
    if "corrects" in body:
        remarks.append(_("Corrects no. %(seq)d, over the same dice.") % {"seq": body["corrects"]})
    if "repeats" in body:
        if "replaces" in body or "amends" in body:
            remarks.append(_("Repeats no. %(seq)d. This roll stands.") % {"seq": body["repeats"][0]})
        else:
            remarks.append(
                _("Repeats no. %(seq)d and does no better: the earlier roll stands.") % {"seq": body["repeats"][0]}
            )
    if entry.detail.stateless:
        remarks.append(_("Play had moved on, so no state was changed."))
    if entry.detail.automatic:
        remarks.append(str(AUTOMATIC[entry.detail.automatic].remark))
    if entry.by_proxy:
        remarks.append(_("Done by someone other than %(name)s's player.") % {"name": name_in(entry, body["character"])})
    if entry.is_erased:
        remarks.append(_("Its words have been erased."))
    return remarks
