"""The GM asks for a trait roll."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField
from characters.swade import names
from games.fields import set_choices
from games.models import Entry
from rolls.cards.parts import Card, joined, signed
from rolls.moves.requests import RequestForm, draw_request, request_roll
from rolls.registry import KINDS, Asked, Kind, Offer, move
from rolls.swade.forms.dice import difficulty_field
from rolls.swade.traits import one_tap


class TraitRequestForm(RequestForm):
    trait = forms.ChoiceField(label=_("Trait"), initial="notice", widget=forms.Select({"class": "wide"}))
    modifier = ModifierField(label=_("Modifier"), help_text=_("Easy +2, hard −2, very hard −4."))
    target = difficulty_field()

    def prepare(self) -> None:
        super().prepare()
        skills = sorted(names.SKILLS.items(), key=lambda skill: str(skill[1]))
        set_choices(self.fields["trait"], [(_("Attributes"), list(names.ATTRIBUTES.items())), (_("Skills"), skills)])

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


KINDS["swade.request"] = Kind(_("Roll request"), request_card)
