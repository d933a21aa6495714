"""What a reader has decided ahead in a scene, and what they could: prepared turns and standing orders."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from characters.models import Character
from games.audience import Reader
from games.lazy_text import LazyText
from games.models import Seat
from games.services.posting import Recipients
from rolls.cards.parts import joined
from rolls.catalogue.base import AimedCommand
from rolls.catalogue.commands import BandAttack, Narrate
from rolls.catalogue.offers import Offer, with_params
from rolls.engine import order
from rolls.engine.systems import fight_rules
from rolls.engine.table import Table
from rolls.models import PreparedMove, PreparedTurn
from rolls.pace import prepared
from rolls.pace.fallbacks import is_standing
from rolls.pace.orders import OrderBook

# The GM finds the rest in the tracker.
MOST_UPCOMING = 4


class MoveView(NamedTuple):
    who: str
    what: str
    problem: str
    # Opens its dialog again, as it was filled in.
    again: Offer | None


@dataclass
class TurnView:
    turn: PreparedTurn
    is_own: bool
    moves: list[MoveView]

    @property
    def names(self) -> str:
        names = list(dict.fromkeys(move.who for move in self.moves)) or [str(self.turn.voice)]
        return _("%(name)s and the rest") % {"name": names[0]} if len(names) > 1 else names[0]

    @cached_property
    def readers(self) -> Recipients:
        return prepared.readers_of(self.turn)

    @property
    def problems(self) -> list[str]:
        if not self.turn.fight_id:
            return [_("The fight ended before this turn came.")]
        if not self.moves:
            return [_("It has no roll, so it will not be played by itself.")]
        return list(dict.fromkeys(move.problem for move in self.moves if move.problem))


class Upcoming(NamedTuple):
    """A character or a band whose next turn has yet to be prepared."""

    name: str
    offers: list[Offer]


class UsualOrders(NamedTuple):
    characters: list[Character]
    sentences: list[LazyText]


def view_of(table: Table, turn: PreparedTurn) -> TurnView:
    is_own = turn.author_id == table.reader.seat.id
    return TurnView(turn, is_own, [_move_view(table, move, is_own=is_own) for move in turn.moves.all()])


def _move_view(table: Table, move: PreparedMove, *, is_own: bool) -> MoveView:
    command, character = prepared.command_of(move), table.character(move.speaker_id)
    what = str(getattr(command, "reason", "") or command.spec.title)
    if isinstance(command, AimedCommand):
        names = get_text_list([str(table.character(id)) for id in dict.fromkeys(command.aims())], _("and"))
        what = joined(what, _("against %(name)s") % {"name": names} if names else _("with no target"))
    if move.whisper_to is not None:
        readers = Recipients.only(*(table.character(id).speaker for id in move.whisper_to))
        what = joined(what, _("Only for %(names)s") % {"names": readers.names})
    problem, again = move.problem, None
    if not (table.combatant(character) and _is_still_theirs(move.turn.author, character)):
        problem = problem or _("%(name)s has left the fight, or changed hands.") % {"name": character}
    elif not is_standing(table, character):
        problem = problem or _("%(name)s is out of action, so this cannot be played.") % {"name": character}
    elif is_own and move.dialog:
        again = Offer(type(command), _("Change the roll"), {**move.dialog, **_address(move), "replacing": move.id})
    return MoveView(str(character), what, problem, again)


def _is_still_theirs(author: Seat, character: Character) -> bool:
    return not author.closed_at and Reader(author).plays(character.speaker)


def _address(move: PreparedMove) -> dict[str, object]:
    address: dict[str, object] = {"speaker": move.speaker_id}
    if move.whisper_to is not None:
        others = [id for id in move.whisper_to if id != str(move.speaker_id)]
        address |= {"audience": "chosen" if others else "gm", "to": others}
    return address


@dataclass
class Ahead:
    table: Table

    @cached_property
    def prepared(self) -> set[UUID]:
        """Those whose next turn is ready."""
        if not self.table.fight:
            return set()
        return set(prepared.ready_in(self.table.scene).values_list("speaker", flat=True))

    @cached_property
    def turns(self) -> list[TurnView]:
        turns = prepared.turns_for(self.table.reader, self.table.scene).select_related("voice", "author")
        return [view_of(self.table, turn) for turn in turns.prefetch_related("moves")]

    @cached_property
    def _own_fighters(self) -> list[Character]:
        table = self.table
        if table.scene_view.why_read_only:
            return []
        fighters = [table.character(each.speaker_id) for each in table.combatants]
        return [each for each in fighters if table.reader.plays(each.speaker) and is_standing(table, each)]

    @cached_property
    def upcoming(self) -> list[Upcoming]:
        table = self.table
        found: dict[str, Upcoming] = {}
        acting = order.acting(table) if self._own_fighters else []
        busy_squads = {each.squad for each in acting}
        for character in self._own_fighters:
            combatant = table.combatant(character)
            assert combatant
            if combatant in acting or combatant.on_hold or character.pk in self.prepared:
                continue
            if not (combatant.squad and fight_rules(table.campaign.system).bands_attack):
                found[str(character.pk)] = Upcoming(str(character), self._offers(character))
            elif combatant.squad not in busy_squads:
                attack = Offer(BandAttack, params={"speaker": character.pk})
                found.setdefault(combatant.squad, Upcoming(combatant.squad, [attack]))
        return list(found.values())[:MOST_UPCOMING]

    def _offers(self, character: Character) -> list[Offer]:
        attacks = fight_rules(self.table.campaign.system).attack_offers(character)
        return with_params([*attacks, Offer(Narrate, _("Only the text"))], speaker=character.pk)

    @cached_property
    def usual_orders(self) -> UsualOrders | None:
        """For the reader's fighters who have none, if those would spare the table any waiting."""
        if not self._own_fighters:
            return None
        book = OrderBook(self.table.campaign.system, [each.speaker for each in self._own_fighters])
        characters = []
        for each in self._own_fighters:
            if not book.has_any(each) and book.shape.usual(each) != book.of(each):
                characters.append(each)
        if not characters:
            return None
        return UsualOrders(characters, book.shape.usual(characters[0]).in_words(characters[0]))
