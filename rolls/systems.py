from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from characters.models import Character
from games.lazy_text import LazyText
from games.ledger.draft import Draft
from games.models import Entry
from rolls.cards.parts import Face
from rolls.models import Combatant
from rolls.registry import Asked, Fitness, Offer

if TYPE_CHECKING:
    from rolls.engine.play import Play
    from rolls.engine.table import Table


@dataclass(frozen=True, kw_only=True)
class FightRules:
    round_name: LazyText
    next_round: LazyText
    # Ranks the combatants for a new round, or those who join one under way, and records it.
    rank: Callable[["Play", Sequence[Combatant], bool], None]
    takes_turn: Callable[[Character, Combatant], bool]
    turn_offers: Callable[[Asked], list[Offer]]
    # Whether something must be resolved before the next round.
    is_unfinished: Callable[["Table"], bool] = lambda table: False
    # The tracker's buttons: for one combatant, and for the whole fight.
    combatant_offers: Callable[["Table", Combatant], list[Offer]] = lambda table, combatant: []
    offers: Callable[["Table"], list[Offer]] = lambda table: []
    face: Callable[[Combatant], Face | None] = lambda combatant: None
    # Whoever is on hold and comes to a state in which they cannot be loses the hold, and the turn.
    can_hold: Callable[[Character], bool] = lambda character: True
    # What the tracker says of a combatant for this round alone.
    tags: Callable[[Combatant], list[LazyText]] = lambda combatant: []
    # Ends, in the entry that ends a fight, the states that last no longer than it.
    wind_down: Callable[[Draft, Character], None] = lambda draft, character: None


@dataclass(frozen=True, kw_only=True)
class PlaySystem:
    """What `rolls` needs of a game system. Each has one, as `rolls.<key>.system.SYSTEM`."""

    dialogs: Sequence[Offer]
    gm_offers: Sequence[Offer]
    character_offers: Callable[["Table", Character], list[Offer]]
    fitness: Callable[[Character], Fitness]
    # Ends, in the entry that puts a character down, the states that they kept up on others.
    let_go: Callable[["Table", Draft], None] = lambda table, draft: None
    # The prompts that a character's state calls for, each with whether it is the GM's.
    awaited: Callable[[Character], Mapping[str, bool]]
    # How a roll request is answered, and how a blind roll is rerolled unseen.
    request_offer: Callable[[Asked], Offer]
    blind_reroll: Callable[[Asked], Offer | None]
    # The state of someone whom the GM spares.
    spared: Mapping[str, Any]
    # Keeps a state within its bounds after a refund.
    refit: Callable[[Draft, Character], None] = lambda draft, character: None
    # Whether a state that an entry's effect ended would be over by now, even if the entry is undone.
    has_lapsed: Callable[["Table", Entry, Mapping[str, Any]], bool] = lambda table, entry, effect: False
    # The counts that a cost raises and a recovery lowers, each with how low a recovery takes it.
    debts: Mapping[str, int] = field(default_factory=dict)
    outcomes: Mapping[str, LazyText]
    # By the field of the narrator's state that turns each on.
    house_rules: Mapping[str, LazyText] = field(default_factory=dict)
    fights: FightRules


@cache
def play_system(key: str) -> PlaySystem:
    return import_module(f"rolls.{key}.system").SYSTEM
