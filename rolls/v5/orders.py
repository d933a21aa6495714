"""The standing orders of Vampire."""

from typing import Literal, Self

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.v5.armory import stock_choices
from characters.v5.profile import Profile
from games.fields import set_choices
from games.lazy_text import LazyText
from rolls.pace.orders import ASK, ORDER_FORMS, OrderBook, OrderSelect, OrdersForm, StandingOrders, keeping_field
from rolls.v5.footing import find_weapon

MOST_KEPT = 8
ANSWERS: dict[str, LazyText] = {"ask": ASK, "dodge": _("Dodge"), "fight": _("Fight back"), "half": _("Take half")}


class Orders(StandingOrders):
    attacked: Literal["ask", "dodge", "fight", "half"] = "ask"
    # What they fight back with: its id on the sheet, or its key in the armory.
    weapon: str = "fists"
    willpower: Literal["losing", "always", "reroll", "never"] = "losing"
    # How many unmarked boxes are never spent.
    willpower_keeping: int = 0

    @classmethod
    def starting(cls, character: Character) -> Self:
        return cls() if character.speaker.is_pc else cls(willpower="never", request="roll")

    @classmethod
    def usual(cls, character: Character) -> Self:
        if character.speaker.is_pc:
            return cls(attacked="dodge", willpower="reroll", willpower_keeping=2)
        return cls(attacked="dodge", willpower="never", request="roll")

    def handed_on(self, giver: Character, taker: Character) -> Self:
        weapon = find_weapon(Profile(giver), self.weapon)
        alike = [each.id for each in Profile(taker).sheet.weapons if weapon and each.name == weapon.name]
        return self.model_copy(update={"weapon": alike[0]}) if alike else self

    def in_words(self, character: Character) -> list[LazyText]:
        sentences: list[LazyText] = []
        if self.attacked == "dodge":
            sentences.append(_("Dodges attacks, and answers opposed rolls."))
        elif self.attacked == "fight":
            weapon = find_weapon(Profile(character), self.weapon)
            sentence = _("Fights back with «%(weapon)s» if the turn is still unspent, and otherwise dodges.")
            sentences.append(sentence % {"weapon": weapon.name if weapon else "?"})
        elif self.attacked == "half":
            sentences.append(_("Takes half when attacked or opposed."))
        if self.willpower == "reroll":
            sentence = _("Rerolls failures when losing, keeping %(count)d Willpower.")
            sentences.append(sentence % {"count": self.willpower_keeping})
        elif self.willpower == "always":
            sentences.append(_("Is asked about Willpower even when winning."))
        elif self.willpower == "never":
            sentences.append(_("Spends no Willpower."))
        return sentences + super().in_words(character)


def never_rerolls(character: Character) -> bool:
    """Of an NPC. A player's roll does not say so, since their orders are secret."""
    if character.speaker.is_pc:
        return False
    orders = OrderBook("v5", [character.speaker]).of(character)
    return isinstance(orders, Orders) and orders.willpower == "never"


class VampireOrdersForm(OrdersForm):
    orders = Orders

    attacked = forms.ChoiceField(label=_("Attacked or opposed"), widget=OrderSelect("fight"))
    weapon = forms.ChoiceField(label=_("What to fight back with"), widget=forms.Select({"class": "detail"}))
    willpower = forms.ChoiceField(
        label=_("Willpower could help"),
        widget=OrderSelect("reroll"),
        choices=[
            ("losing", _("Ask me when losing")),
            ("always", _("Always ask me")),
            ("reroll", _("Reroll failures when losing")),
            ("never", _("Never spend it")),
        ],
    )
    willpower_keeping = keeping_field(_("Willpower to keep"), MOST_KEPT)

    def prepare(self) -> None:
        answers = dict(ANSWERS)
        if self.character.speaker.player_id:
            del answers["half"]
        set_choices(self.fields["attacked"], answers.items())
        own = [(each.id, each.name) for each in Profile(self.character).sheet.weapons]
        set_choices(self.fields["weapon"], [*own, *stock_choices()])


ORDER_FORMS.add("v5", VampireOrdersForm)
