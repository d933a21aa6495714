"""What stands beside a scene: what is awaited, the fight, the characters and the GM's tools."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from characters.models import Character
from characters.profiles import BaseProfile
from rolls.cards.parts import Face
from rolls.engine.table import Table
from rolls.models import Combatant
from rolls.registry import Offer
from rolls.scene import offers


@dataclass
class Row:
    character: Character
    offers: list[Offer]
    combatant: Combatant | None = None
    face: Face | None = None
    acting: bool = False
    profile: BaseProfile[Any, Any] | None = None


@dataclass
class Panel:
    table: Table

    @property
    def can_act(self) -> bool:
        return not self.table.stage.silence

    @cached_property
    def mine(self) -> list[offers.Pending]:
        return [each for each in offers.pending_at(self.table) if each.mine and self.can_act and not each.at_hand]

    @cached_property
    def others(self) -> list[offers.Pending]:
        """For the GM, who may act for someone absent."""
        return [each for each in offers.pending_at(self.table) if each.offers and not each.mine]

    def tracker(self) -> list[Row]:
        table, rules = self.table, self.table.system.fights
        rows = []
        for combatant in table.combatants:
            character = table.character(combatant.speaker_id)
            allowed = self.can_act and table.reader.controls(character.speaker)
            buttons = offers.with_params(
                rules.combatant_offers(table, combatant) if allowed else [], speaker=character.pk
            )
            rows.append(Row(character, buttons, combatant, rules.face(combatant), combatant in table.acting))
        return rows

    def round_name(self) -> str:
        assert self.table.fight
        return self.table.system.fights.round_name % self.table.fight.round

    def fight_offers(self) -> list[Offer]:
        table, rules, offered = self.table, self.table.system.fights, []
        if not self.can_act:
            return []
        if table.reader.is_gm:
            offered += [] if rules.is_unfinished(table) else [Offer("next_round", rules.next_round)]
            offered += [Offer("fight", _("Who fights")), Offer("end_fight")]
        return offered + rules.offers(table)

    def characters(self) -> list[Row]:
        rows = []
        for character in self.table.cast:
            row = Row(character, [])
            if self.table.reader.controls(character.speaker):
                row.profile = self.table.sheets.profile(character)
                row.offers = character_offers(self.table, character) if self.can_act else []
            rows.append(row)
        return rows

    def gm_offers(self) -> list[Offer]:
        start = [] if self.table.fight else [Offer("fight", _("Start a fight"))]
        return [*self.table.system.gm_offers, *start, Offer("reveal_scene")]


def character_offers(table: Table, character: Character) -> list[Offer]:
    return offers.with_params(table.system.character_offers(table, character), speaker=character.pk)
