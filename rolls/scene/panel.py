"""What stands beside a scene: what is awaited, the fight, the characters and the GM's tools."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from characters.models import Character
from characters.profiles import BaseProfile
from games.lazy_text import LazyText
from rolls.cards.parts import Face
from rolls.engine import fitness
from rolls.engine.reminders import FIGHT_PROMPTS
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
    tags: Sequence[LazyText] = ()
    profile: BaseProfile[Any, Any] | None = None


@dataclass
class Panel:
    table: Table

    @property
    def can_act(self) -> bool:
        return not self.table.scene_view.why_read_only

    @cached_property
    def mine(self) -> list[offers.Pending]:
        return [each for each in offers.pending_at(self.table) if each.mine and self.can_act and not each.at_hand]

    @cached_property
    def others(self) -> list[offers.Pending]:
        """For the GM, who may act for someone absent."""
        return [each for each in offers.pending_at(self.table) if each.offers and not each.mine]

    def fight_awaits(self) -> str:
        """For a player with nothing to do in a fight. Whose turn it is, is no secret."""
        table = self.table
        if not table.fight or table.reader.is_gm or any(each.mine for each in offers.pending_at(table)):
            return ""
        turns = [prompt for prompt in table.prompts if prompt.kind in FIGHT_PROMPTS]
        if not any(prompt.kind == "turn" for prompt in turns):
            # Who has yet to answer may be a secret, if the attack was whispered.
            if any(prompt.group and not prompt.awaits_gm for prompt in table.prompts):
                return _("Everyone has acted. Some answers are still due.")
            return _("Everyone has acted. Waiting for the GM.")
        names = [str(prompt.speaker) for prompt in turns if not prompt.awaits_gm]
        if len(names) < len(turns):
            names.append(_("the GM"))
        return _("The fight waits for: %(names)s.") % {"names": ", ".join(names)}

    def tracker(self) -> list[Row]:
        table, rules = self.table, self.table.system.fights
        rows = []
        for combatant in table.combatants:
            character = table.character(combatant.speaker_id)
            allowed = self.can_act and table.reader.controls(character.speaker)
            offered = rules.combatant_offers(table, combatant) if allowed else []
            buttons = offers.with_params(fitness.possible(table.system, character, offered), speaker=character.pk)
            acting = combatant in table.acting
            rows.append(Row(character, buttons, combatant, rules.face(combatant), acting, rules.tags(combatant)))
        return rows

    def round_name(self) -> str:
        assert self.table.fight
        return self.table.system.fights.round_name % self.table.fight.round

    def fight_offers(self) -> list[Offer]:
        table, rules, offered = self.table, self.table.system.fights, []
        if not self.can_act:
            return []
        if table.reader.is_gm:
            if not rules.is_unfinished(table):
                offered.append(Offer("next_round", rules.next_round, one_tap=not table.acting))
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
    offered = fitness.possible(table.system, character, table.system.character_offers(table, character))
    return offers.with_params(offered, speaker=character.pk)
