"""The standing orders of Savage Worlds."""

from typing import Literal, Self

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from characters.models import Character
from characters.swade.profile import Profile
from games.lazy_text import LazyText
from rolls.pace.orders import ASK, ORDER_FORMS, OrderSelect, OrdersForm, StandingOrders, keeping_field

MOST_KEPT = 5
MOST_WOUNDS = 4


class Orders(StandingOrders):
    """Each `_keeping` is how many bennies are never spent on that."""

    blow: Literal["ask", "soak", "take"] = "ask"
    soak_from: int = 1
    soak_keeping: int = 0
    shaken: Literal["ask", "spend", "stay"] = "ask"
    shaken_keeping: int = 0
    failure: Literal["ask", "survive", "reroll", "leave"] = "ask"
    failure_keeping: int = 0
    grenade: Literal["ask", "evade"] = "ask"

    @classmethod
    def starting(cls, character: Character) -> Self:
        if character.speaker.is_pc:
            return cls()
        orders = cls(blow="take", shaken="stay", failure="leave", grenade="evade", request="roll")
        if Profile(character).wild_card:
            orders.blow = "soak"
        return orders

    @classmethod
    def usual(cls, character: Character) -> Self:
        if not character.speaker.is_pc:
            return cls.starting(character)
        return cls(blow="soak", shaken="spend", shaken_keeping=1, failure="survive", grenade="evade")

    def in_words(self, character: Character) -> list[LazyText]:
        sentences: list[LazyText] = []
        if self.blow == "soak":
            soaks = ngettext("Soaks any wound", "Soaks from %(wounds)d wounds", self.soak_from)
            sentences.append(_keeping(soaks % {"wounds": self.soak_from}, self.soak_keeping))
        elif self.blow == "take":
            sentences.append(_("Takes blows without soaking."))
        if self.shaken == "spend":
            sentences.append(_keeping(_("Spends a benny to recover if the Spirit roll fails"), self.shaken_keeping))
        elif self.shaken == "stay":
            sentences.append(_("Spends no benny if the Spirit roll fails."))
        if self.failure == "survive":
            sentences.append(_keeping(_("Rerolls to stay alive"), self.failure_keeping))
        elif self.failure == "reroll":
            sentences.append(_keeping(_("Rerolls a failed soak, Vigor or evading roll"), self.failure_keeping))
        elif self.failure == "leave":
            sentences.append(_("Does not reroll a failed soak, Vigor or evading roll."))
        if self.grenade == "evade":
            sentences.append(_("Evades grenades."))
        return sentences + super().in_words(character)


def _keeping(order: LazyText, bennies: int) -> str:
    if not bennies:
        return f"{order}."
    sentence = ngettext("%(order)s, keeping %(count)d benny.", "%(order)s, keeping %(count)d bennies.", bennies)
    return sentence % {"order": order, "count": bennies}


class SavageOrdersForm(OrdersForm):
    orders = Orders

    blow = forms.ChoiceField(
        label=_("A blow would wound"),
        widget=OrderSelect("soak"),
        choices=[("ask", ASK), ("soak", _("Soak it")), ("take", _("Take it"))],
    )
    soak_from = forms.TypedChoiceField(
        label=_("From how many wounds"),
        coerce=int,
        choices=[(wounds, wounds) for wounds in range(1, MOST_WOUNDS + 1)],
        widget=forms.Select({"class": "detail"}),
    )
    soak_keeping = keeping_field(_("Bennies to keep"), MOST_KEPT)
    shaken = forms.ChoiceField(
        label=_("The Spirit roll fails"),
        widget=OrderSelect("spend"),
        choices=[("ask", ASK), ("spend", _("Spend a benny")), ("stay", _("Lose the turn"))],
    )
    shaken_keeping = keeping_field(_("Bennies to keep"), MOST_KEPT)
    failure = forms.ChoiceField(
        label=_("A soak, Vigor or evading roll fails"),
        widget=OrderSelect("survive", "reroll"),
        choices=[
            ("ask", ASK),
            ("survive", _("Reroll only to stay alive")),
            ("reroll", _("Reroll it")),
            ("leave", _("Leave it")),
        ],
        help_text=_("Staying alive is the incapacitation roll, bleeding out, and a soak that leaves you down."),
    )
    failure_keeping = keeping_field(_("Bennies to keep"), MOST_KEPT)
    grenade = forms.ChoiceField(label=_("A grenade lands"), choices=[("ask", ASK), ("evade", _("Evade"))])


ORDER_FORMS.add("swade", SavageOrdersForm)
