"""The GM asks for a pool."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField
from characters.v5.profile import Profile
from games.models import Entry
from rolls.cards.parts import Card, joined, signed
from rolls.moves.requests import RequestForm, draw_request, request_roll
from rolls.registry import KINDS, Asked, Kind, Offer, move
from rolls.v5.forms.dice import PoolField, difficulty_field, pool_terms, written


class PoolRequestForm(RequestForm):
    pool = PoolField(required=True, help_text=_("Wits + Awareness"))
    difficulty = difficulty_field()
    modifier = ModifierField(label=_("Modifier"))

    def terms(self) -> dict[str, Any]:
        return pool_terms(self.cleaned_data["pool"]) | {
            name: self.cleaned_data[name] for name in ("difficulty", "modifier")
        }


move("v5.request", _("Ask for a roll"), form=PoolRequestForm, gm_only=True)(request_roll)


def _asked_for(terms: dict[str, Any]) -> str:
    return f"{written(terms)} {signed(terms['modifier']) if terms['modifier'] else ''}".strip()


def request_offer(asked: Asked, move: str = "v5.pool") -> Offer:
    terms = asked.prompt.data
    ready = Profile(asked.character).has_traits if terms["traits"] else bool(terms["flat"])
    return Offer(move, _("Roll %(trait)s") % {"trait": _asked_for(terms)}, primary=True, one_tap=ready)


def _request_card(entry: Entry) -> Card:
    terms = entry.detail["terms"]
    return draw_request(
        entry, joined(_asked_for(terms), terms["difficulty"] and _("difficulty %(difficulty)d") % terms)
    )


KINDS["v5.request"] = Kind(_("Roll request"), _request_card)
