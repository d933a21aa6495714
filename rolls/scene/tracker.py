"""Who is in a scene, each once: those who fight in their order, and then the rest. A band of NPCs is one row."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from characters.models import Character
from games.lazy_text import LazyText
from games.models import Prompt, Speaker
from rolls.cards.parts import Face
from rolls.catalogue.base import Fitness
from rolls.catalogue.offers import Offer, with_params
from rolls.catalogue.prompts import Turn
from rolls.engine import fitness, order
from rolls.engine.systems import fight_rules, system_of
from rolls.engine.table import Table
from rolls.models import Combatant, band_of
from rolls.scene.pending import Pending


@dataclass
class Member:
    speaker: Speaker
    is_fallen: bool
    combatant: Combatant | None = None
    acting: bool = False
    tags: Sequence[LazyText] = ()
    offers: list[Offer] = field(default_factory=list)
    # For the GM: what its player has yet to answer, besides a turn.
    awaited: list[str] = field(default_factory=list)
    is_about_to_be_hit: bool = False
    is_prepared: bool = False
    # The reader's own player character.
    is_mine: bool = False


@dataclass
class TrackerRow:
    name: str
    face: Face | None
    members: list[Member] = field(default_factory=list)

    @property
    def is_band(self) -> bool:
        return len(self.members) > 1

    @property
    def standing(self) -> int:
        return sum(not each.is_fallen for each in self.members)

    @property
    def acting(self) -> bool:
        return any(each.acting for each in self.members)

    @property
    def on_hold(self) -> bool:
        return any(each.combatant and each.combatant.on_hold for each in self.members)

    @property
    def is_prepared(self) -> bool:
        return any(each.is_prepared and not each.is_fallen for each in self.members)

    @property
    def is_about_to_be_hit(self) -> bool:
        return any(each.is_about_to_be_hit for each in self.members)

    @property
    def has_acted(self) -> bool:
        able = [each for each in self.members if not each.is_fallen]
        return bool(able) and all(each.combatant and each.combatant.acted for each in able)


def fighting(table: Table, pending: Sequence[Pending], prepared: Collection[UUID]) -> list[TrackerRow]:
    if not table.fight:
        return []
    rules, acting = fight_rules(table.campaign.system), order.acting(table)
    can_act = not table.scene_view.why_read_only
    rows: dict[Hashable, TrackerRow] = {}
    for combatant in table.combatants:
        character = table.character(combatant.speaker_id)
        member = _member(table, character, pending)
        member.combatant, member.acting, member.tags = combatant, combatant in acting, rules.tags(combatant)
        # That a player is ready helps the table. What the GM has in store is the GM's.
        member.is_prepared = character.pk in prepared and (character.speaker.is_pc or table.reader.is_gm)
        if can_act and table.reader.controls(character.speaker):
            offered = fitness.possible(system_of(table), character, rules.combatant_offers(table, combatant))
            member.offers = with_params(offered, speaker=character.pk)
        band = band_of(character.speaker)
        key = (band or character.pk, combatant.card, combatant.rank, combatant.on_hold)
        rows.setdefault(key, TrackerRow(band, rules.face(combatant))).members.append(member)
    return list(rows.values())


def standing_by(table: Table, pending: Sequence[Pending], *, leaving_out: Sequence[Character]) -> list[TrackerRow]:
    """Those of the scene who are in no fight."""
    listed = {each.speaker_id for each in table.combatants} | {each.pk for each in leaving_out}
    rows: dict[Hashable, TrackerRow] = {}
    for character in table.cast:
        if character.pk not in listed:
            band = band_of(character.speaker)
            row = rows.setdefault(band or character.pk, TrackerRow(band, None))
            row.members.append(_member(table, character, pending))
    return list(rows.values())


def _member(table: Table, character: Character, pending: Sequence[Pending]) -> Member:
    member = Member(character.speaker, system_of(table).fitness(character) < Fitness.ABLE)
    member.is_mine = character.speaker.is_pc and table.reader.plays(character.speaker)
    for each in pending:
        is_for_its_player = each.offers and not each.mine and each.prompt.speaker_id == character.pk
        if each.is_about_to_land and each.prompt.speaker_id == character.pk:
            member.is_about_to_be_hit |= _is_known_to(table, each.prompt)
        elif is_for_its_player and each.prompt.kind != Turn.key() and not each.prompt.held:
            member.awaited.append(each.prompt.label)
    return member


def _is_known_to(table: Table, blow: Prompt) -> bool:
    """The attack may have been whispered."""
    return table.reader.answers(blow) or table.reader.entries().filter(pk=blow.opened_by_id or 0).exists()
