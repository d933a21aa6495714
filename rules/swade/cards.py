"""Action cards. The deck has no order to keep secret: a die picks each card as it is dealt."""

from collections.abc import Collection
from typing import Self

from pydantic import Field, model_validator

from rules.base import Input, invalid
from rules.dice import Dice
from rules.swade.shapes import DealResult

_VALUES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
_JOKERS = ("joker_black", "joker_red")

DECK = (*(value + suit for value in _VALUES for suit in "CDHS"), *_JOKERS)
_RANK = {card: rank for rank, card in enumerate(DECK)}


class Combatant(Input):
    id: str = Field(min_length=1, max_length=100)
    player: bool = False
    draw: int = Field(default=1, ge=1, le=10)
    # A card of this number or less is drawn again, while the deck has cards to spare.
    redraw: int = Field(default=0, ge=0, le=10)
    # The lowest card is kept, unless one is a joker.
    hesitant: bool = False


class Deal(Input):
    dealt: list[str] = Field(default_factory=list, max_length=len(DECK))
    combatants: list[Combatant] = Field(default_factory=list, max_length=len(DECK))

    @model_validator(mode="after")
    def _fits_one_deck(self) -> Self:
        if len(_RANK.keys() & self.dealt) != len(self.dealt):
            raise invalid("dealt", "should hold distinct cards of the deck")
        if len({combatant.id for combatant in self.combatants}) != len(self.combatants):
            raise invalid("combatants", "should have distinct ids")
        if self.wanted > len(DECK):
            raise invalid("combatants", f"should draw at most {len(DECK)} cards")
        return self

    @property
    def wanted(self) -> int:
        return sum(combatant.draw for combatant in self.combatants)


def is_joker(card: str) -> bool:
    return card in _JOKERS


def needs_shuffle(dealt: Collection[str], wanted: int) -> bool:
    return any(map(is_joker, dealt)) or len(DECK) - len(dealt) < wanted


def is_club(card: str) -> bool:
    return card.endswith("C")


def _number(card: str) -> int:
    """From 2, with the jokers above the ace."""
    return _RANK[card] // 4 + 2


def _kept(hand: list[str], *, hesitant: bool) -> str:
    ordered = sorted(hand, key=_RANK.__getitem__)
    return ordered[0] if hesitant and not is_joker(ordered[-1]) else ordered[-1]


def deal(table: Deal, dice: Dice) -> DealResult:
    reshuffled = needs_shuffle(table.dealt, table.wanted)
    earlier = [] if reshuffled else table.dealt
    remaining = sorted(_RANK.keys() - earlier, key=_RANK.__getitem__)
    drawn: list[str] = []
    cards: dict[str, str] = {}
    spare = len(remaining) - table.wanted

    def draw() -> str:
        drawn.append(remaining.pop(dice.roll(len(remaining), f"card.{len(drawn)}") - 1))
        return drawn[-1]

    for combatant in table.combatants:
        card = _kept([draw() for _ in range(combatant.draw)], hesitant=combatant.hesitant)
        while spare and _number(card) <= combatant.redraw:
            card, spare = draw(), spare - 1
        cards[combatant.id] = card
    return {
        "cards": cards,
        "order": sorted(cards, key=lambda holder: _RANK[cards[holder]], reverse=True),
        "dealt": earlier + drawn,
        "reshuffled": reshuffled,
        "bennies": sum(combatant.player and is_joker(cards[combatant.id]) for combatant in table.combatants),
    }
