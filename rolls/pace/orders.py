"""Standing orders: choices made ahead. Each system says which there are."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal, Self
from uuid import UUID

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from accounts.merging import MergingForm
from characters.models import Character
from games.fields import set_choices
from games.lazy_text import LazyText
from games.models import Speaker
from rolls.catalogue.registry import Registry
from rolls.models import Orders

ASK = _("Ask me")


class StandingOrders(BaseModel):
    """Its defaults are what a player's character starts with."""

    request: Literal["ask", "roll"] = "ask"

    @classmethod
    def starting(cls, character: Character) -> Self:
        return cls() if character.speaker.is_pc else cls(request="roll")

    @classmethod
    def usual(cls, character: Character) -> Self:
        """Those that are offered in one tap."""
        raise NotImplementedError

    def handed_on(self, giver: Character, taker: Character) -> Self:
        """The same for another of a band, whose sheet has ids of its own."""
        return self

    def in_words(self, character: Character) -> list[LazyText]:
        """A sentence for each order that is not to ask."""
        return [_("Rolls at once what the GM asks for.")] if self.request == "roll" else []


class OrdersForm(MergingForm, forms.Form):
    """Its fields are those of `orders`."""

    orders: ClassVar[type[StandingOrders]]

    request = forms.ChoiceField(label=_("The GM asks for a roll"), choices=[("ask", ASK), ("roll", _("Roll at once"))])

    def __init__(self, data: QueryDict | None, *, character: Character, given: StandingOrders) -> None:
        super().__init__(data, initial=given.model_dump())
        self.character = character
        self.order_fields([name for name in self.fields if name != "request"])
        self.prepare()

    def prepare(self) -> None:
        """Fit the fields to the character."""

    def chosen(self) -> StandingOrders:
        return self.orders.model_validate(self.cleaned_data)


class OrderSelect(forms.Select):
    """It marks the choices to which the fields after it do not apply, so that the page can hide those."""

    def __init__(self, *detailed: str) -> None:
        super().__init__()
        self.detailed = detailed

    def create_option(self, name: str, value: object, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        if value not in self.detailed:
            option["attrs"]["class"] = "plain"
        return option


def keeping_field(label: LazyText, most: int) -> forms.TypedChoiceField:
    field = forms.TypedChoiceField(label=label, coerce=int, widget=forms.Select({"class": "detail"}))
    set_choices(field, [(count, count) for count in range(most + 1)])
    return field


# By system.
ORDER_FORMS = Registry[type[OrdersForm]]("orders form")


class OrderBook:
    """The orders of some characters of one campaign, read at once."""

    def __init__(self, system: str, speakers: Sequence[Speaker]) -> None:
        self.shape = ORDER_FORMS[system].orders
        players = {speaker.id: speaker.player_id for speaker in speakers}
        self._given: dict[UUID, Orders] = {}
        for orders in Orders.objects.filter(speaker__in=players):
            if orders.player_id == players[orders.speaker_id]:
                self._given[orders.speaker_id] = orders

    def has_any(self, character: Character) -> bool:
        return character.pk in self._given

    def of(self, character: Character) -> StandingOrders:
        if not self.has_any(character):
            return self.shape.starting(character)
        return self.shape.model_validate(self._given[character.pk].data)


def give_orders(speaker: Speaker, orders: StandingOrders) -> None:
    """The caller holds the campaign's lock."""
    given = {"player_id": speaker.player_id, "data": orders.model_dump(mode="json")}
    Orders.objects.update_or_create(speaker=speaker, defaults=given)
