"""Trait rolls: the forum's dialog, the GM's request, and what every roll for a purpose shares."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField
from characters.models import Character
from characters.swade import names
from games.ledger.draft import Draft
from games.models import Entry
from games.words import Words
from rolls.cards import Card, joined, signed
from rolls.moves.requests import RequestForm, draw_request, request_roll
from rolls.play import Play
from rolls.registry import KINDS, Asked, Kind, Offer, move
from rolls.swade import cards
from rolls.swade.forms import DiceForm, TraitForm, difficulty_field
from rolls.swade.rerolls import TraitCorrection, reroll_offers


def begin_roll(play: Play, form: DiceForm, kind: str) -> Draft:
    typed = form.cleaned_data
    draft = play.draft(kind, visibility=typed.get("visibility", ""), is_roll=True, reason=typed.get("reason", ""))
    form.describe(draft)
    return draft


def depends_on(draft: Draft, character: Character, *fields: str) -> None:
    """Once a later entry changes one of these, it is too late to repeat the roll, even if it changed nothing."""
    draft.detail["reads"] = {draft.name(character.speaker): list(fields)}


def trait_kind(label: Words, draw: Callable[[Entry], Card], **options: Any) -> Kind:
    """Any trait roll can be rerolled and corrected, and rolled blind it awaits the GM."""
    options = {
        "settle": lambda play, draft, roll: None,
        "offers": reroll_offers,
        "correction": TraitCorrection,
        **options,
    }
    return Kind(label, draw, **options)


def purpose_form(trait: str, action: str, **penalty: int) -> type[DiceForm]:
    """The dialog of a roll whose trait the rule names. With a sheet it needs no answers, so it is one tap."""

    class PurposeForm(DiceForm):
        submit = _("Roll")
        imposed_trait = trait
        penalties = penalty

        def declared(self) -> tuple[str, dict[str, Any]]:
            return action, self.roller()

    return PurposeForm


def one_tap(move: str, character: Character, label: Words = "", *, primary: bool = True, **params: Any) -> Offer:
    return Offer(move, label, params, primary=primary, one_tap=bool(character.sheet))


def with_modifier(move: str, character: Character) -> list[Offer]:
    """Edges are words on the sheet, so their bonuses are typed in."""
    return [one_tap(move, character), *([Offer(move, _("With a modifier…"))] if character.sheet else [])]


@move("swade.trait", _("Savage Worlds trait roll"), form=TraitForm, answers=("request",), unprompted=True)
def roll_trait(play: Play, form: TraitForm) -> None:
    draft = begin_roll(play, form, "swade.trait")
    draft.run(*form.declared())
    play.record(draft)


class TraitRequestForm(RequestForm):
    trait = forms.ChoiceField(label=_("Trait"), initial="notice", widget=forms.Select({"class": "wide"}))
    modifier = ModifierField(label=_("Modifier"), help_text=_("Easy +2, hard −2, very hard −4."))
    target = difficulty_field()

    def prepare(self) -> None:
        super().prepare()
        skills = sorted(names.SKILLS.items(), key=lambda skill: str(skill[1]))
        self.fields["trait"].choices = [(_("Attributes"), list(names.ATTRIBUTES.items())), (_("Skills"), skills)]  # type: ignore[attr-defined]

    def terms(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("trait", "modifier", "target")}


move("swade.request", _("Ask for a roll"), form=TraitRequestForm, gm_only=True)(request_roll)


def _asked_for(terms: dict[str, Any]) -> str:
    return f"{names.TRAITS[terms['trait']]} {signed(terms['modifier']) if terms['modifier'] else ''}".strip()


def request_offer(asked: Asked) -> Offer:
    return one_tap("swade.trait", asked.character, _("Roll %(trait)s") % {"trait": _asked_for(asked.prompt.data)})


def request_card(entry: Entry) -> Card:
    terms = entry.detail["terms"]
    return draw_request(entry, joined(_asked_for(terms), _("against %(target)d") % terms))


KINDS["swade.trait"] = trait_kind(_("Trait roll"), cards.trait_card)
KINDS["swade.request"] = Kind(_("Roll request"), request_card)
