"""Trait rolls: the forum's dialog, and what every roll for a purpose shares."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.swade.profile import Profile
from games.lazy_text import LazyText
from games.ledger.draft import Draft
from games.models import Entry
from rolls.cards.parts import Card
from rolls.engine.play import Play
from rolls.registry import KINDS, Fitness, Kind, Offer, move
from rolls.swade import cards
from rolls.swade.corrections import TraitCorrection
from rolls.swade.forms.dice import DiceForm
from rolls.swade.forms.trait import TraitForm
from rolls.swade.rerolls import reroll_offers


def begin_roll(play: Play, form: DiceForm, kind: str) -> Draft:
    typed = form.cleaned_data
    draft = play.draft(kind, visibility=typed.get("visibility", ""), is_roll=True, reason=typed.get("reason", ""))
    form.describe(draft)
    return draft


def depends_on(draft: Draft, character: Character, *fields: str) -> None:
    """Once a later entry changes one of these, it is too late to repeat the roll, even if it changed nothing."""
    draft.detail["reads"] = {draft.name(character.speaker): list(fields)}


def trait_kind(label: LazyText, draw: Callable[[Entry], Card], **options: Any) -> Kind:
    """Any trait roll can be rerolled and corrected, and rolled blind it awaits the GM."""
    options = {
        "settle": lambda play, draft, roll: None,
        "offers": reroll_offers,
        "correction": TraitCorrection,
        **options,
    }
    return Kind(label, draw, **options)


def one_tap(move: str, character: Character, label: LazyText = "", *, primary: bool = True, **params: Any) -> Offer:
    return Offer(move, label, params, primary=primary, one_tap=Profile(character).has_traits)


def with_modifier(move: str, character: Character) -> list[Offer]:
    """Edges are words on the sheet, so their bonuses are typed in."""
    return [one_tap(move, character), *([Offer(move, _("With a modifier…"))] if Profile(character).has_traits else [])]


@move(
    "swade.trait",
    _("Savage Worlds trait roll"),
    form=TraitForm,
    answers=("request",),
    unprompted=True,
    needs=Fitness.DOWN,
)
def roll_trait(play: Play, form: TraitForm) -> None:
    draft = begin_roll(play, form, "swade.trait")
    draft.run(*form.declared())
    play.record(draft)


KINDS["swade.trait"] = trait_kind(_("Trait roll"), cards.trait_card)
