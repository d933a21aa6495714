"""What play needs of a game system. Each has one `PlaySystem`, which `rolls.installed` registers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _
from pydantic import JsonValue

from characters.models import Character
from games.errors import Hidden
from games.lazy_text import LazyText
from games.ledger.draft import Draft
from games.ledger.shapes import Effect
from games.models import Entry
from rolls.cards.facts import NO_FACTS, FactFinder
from rolls.cards.parts import Face, Tone
from rolls.catalogue.base import Fitness, Terms
from rolls.catalogue.commands import ArrangeFight
from rolls.catalogue.offers import Offer, OpenPrompt
from rolls.catalogue.registry import Registry
from rolls.engine.table import Table
from rolls.models import Combatant, Fight


class Outcome(NamedTuple):
    label: LazyText
    # Its colour among a dialog's odds.
    tone: Tone = "plain"
    # For the outcomes that entries are filed under. The rest only name a part of the odds.
    counts_as: Literal["won", "lost", "undecided"] | None = None


class Due(NamedTuple):
    """A prompt that a character's state calls for."""

    terms: type[Terms]
    for_gm: bool = False


@dataclass(frozen=True, kw_only=True)
class FightRules:
    """How combatants are put in order is a move, so a system registers that apart, with `ranks`."""

    round_name: LazyText
    next_round: LazyText
    # The move that starts a fight or changes who is in it, if the system has more to ask.
    arranging: type[ArrangeFight] = ArrangeFight
    # Whether a band attacks in one dialog, for which the system registers an `Arsenal`.
    bands_attack: bool = True
    takes_turn: Callable[[Character, Combatant], bool]
    turn_offers: Callable[[OpenPrompt], list[Offer]]
    # The buttons that prepare a turn.
    attack_offers: Callable[[Character], list[Offer]]
    # Whether something must be resolved before the next round.
    is_unfinished: Callable[[Table], bool] = lambda table: False
    # Whether going on from this round ends the fight.
    is_last_round: Callable[[Fight], bool] = lambda fight: False
    # The tracker's buttons: for one combatant, and for the whole fight.
    combatant_offers: Callable[[Table, Combatant], list[Offer]] = lambda table, combatant: []
    offers: Callable[[Table], list[Offer]] = lambda table: []
    face: Callable[[Combatant], Face | None] = lambda combatant: None
    # Whoever is on hold and comes to a state in which they cannot be loses the hold, and the turn.
    can_hold: Callable[[Character], bool] = lambda character: True
    # What the tracker says of a combatant for this round alone.
    tags: Callable[[Combatant], list[LazyText]] = lambda combatant: []
    # Ends, in the entry that ends a fight, the states that last no longer than it.
    wind_down: Callable[[Draft, Character], None] = lambda draft, character: None

    def going_on(self, fight: Fight) -> LazyText:
        """The words on the button that ends this round."""
        return _("See who has won") if self.is_last_round(fight) else self.next_round


@dataclass(frozen=True, kw_only=True)
class PlaySystem:
    # Besides free dice, which every system has.
    dialogs: Sequence[Offer] = ()
    gm_offers: Sequence[Offer] = ()
    character_offers: Callable[[Table, Character], list[Offer]]
    fitness: Callable[[Character], Fitness]
    # Whether an attack on them can be made with nothing typed about them.
    is_known_target: Callable[[Character], bool] = lambda character: True
    # Ends, in the entry that puts a character down, the states that they kept up on others.
    let_go: Callable[[Table, Draft], None] = lambda table, draft: None
    due: Callable[[Character], list[Due]] = lambda character: []
    # How a request for one of its own rolls is answered, and how a blind roll is rerolled unseen.
    request_offer: Callable[[OpenPrompt], Offer] | None = None
    blind_reroll: Callable[[OpenPrompt], Offer | None] = lambda asked: None
    # The state of someone whom the GM spares.
    spared: Mapping[str, JsonValue] = field(default_factory=dict)
    # Keeps a state within its bounds after a refund.
    refit: Callable[[Draft, Character], None] = lambda draft, character: None
    # Whether a state that an entry's effect ended would be over by now, even if the entry is undone.
    has_lapsed: Callable[[Table, Entry, Effect], bool] = lambda table, entry, effect: False
    # The counts that a cost raises and a recovery lowers, each with how low a recovery takes it.
    debts: Mapping[str, int] = field(default_factory=dict)
    # Worst first. Free dice need `failure` and `success`.
    outcomes: Mapping[str, Outcome]
    # One line for a dialog, from the chance of each outcome.
    odds_in_words: Callable[[Mapping[str, float]], str] = lambda shares: ""
    facts: FactFinder = NO_FACTS
    # By the field of the narrator's state that turns each on.
    house_rules: Mapping[str, LazyText] = field(default_factory=dict)
    fights: FightRules | None = None


SYSTEMS = Registry[PlaySystem]("system")


def system_of(table: Table) -> PlaySystem:
    return SYSTEMS[table.campaign.system]


def fight_rules(system: str) -> FightRules:
    if not (rules := SYSTEMS[system].fights):
        raise Hidden
    return rules


def outcomes_counted_as(result: Literal["won", "lost"]) -> list[str]:
    """Of every system."""
    return [key for system in SYSTEMS.values() for key, each in system.outcomes.items() if each.counts_as == result]
