"""What stands beside a scene: what is awaited, the fight, the characters and the GM's tools."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from characters.models import Character
from characters.profiles import AnyProfile
from games.lazy_text import LazyText
from rolls.cards.parts import Face
from rolls.catalogue import commands
from rolls.catalogue.offers import Offer, with_params
from rolls.catalogue.prompts import FIGHT_PROMPTS, Turn
from rolls.engine import fitness, order
from rolls.engine.systems import FightRules, fight_rules, system_of
from rolls.engine.table import Table
from rolls.models import Combatant
from rolls.scene import offers
from rolls.scene.pending import Pending, pending_at


@dataclass
class TrackerRow:
    character: Character
    combatant: Combatant
    offers: list[Offer]
    face: Face | None
    acting: bool
    tags: Sequence[LazyText]


@dataclass
class CastMember:
    """Only whoever controls the character gets its profile and its buttons."""

    character: Character
    profile: AnyProfile | None = None
    offers: Sequence[Offer] = ()


@dataclass
class Panel:
    table: Table

    @property
    def can_act(self) -> bool:
        return not self.table.scene_view.why_read_only

    @property
    def _rules(self) -> FightRules:
        return fight_rules(self.table.campaign.system)

    @cached_property
    def pending(self) -> list[Pending]:
        return pending_at(self.table)

    @cached_property
    def mine(self) -> list[Pending]:
        return [each for each in self.pending if each.mine and self.can_act and not each.at_hand]

    @cached_property
    def others(self) -> list[Pending]:
        """For the GM, who may act for someone absent."""
        return [each for each in self.pending if each.offers and not each.mine]

    def fight_awaits(self) -> str:
        """For a player with nothing to do in a fight. Whose turn it is, is no secret."""
        table = self.table
        if not table.fight or table.reader.is_gm or any(each.mine for each in self.pending):
            return ""
        turns = [prompt for prompt in table.prompts if prompt.kind in FIGHT_PROMPTS]
        if not any(prompt.kind == Turn.key() for prompt in turns):
            # Who has yet to answer may be a secret, if the attack was whispered.
            if any(prompt.group and not prompt.awaits_gm for prompt in table.prompts):
                return _("Everyone has acted. Some answers are still due.")
            return _("Everyone has acted. Waiting for the GM.")
        names = [str(prompt.speaker) for prompt in turns if not prompt.awaits_gm]
        if len(names) < len(turns):
            names.append(_("the GM"))
        return _("The fight waits for: %(names)s.") % {"names": ", ".join(names)}

    def tracker(self) -> list[TrackerRow]:
        table, rows = self.table, []
        acting = order.acting(table)
        for combatant in table.combatants:
            character, buttons = table.character(combatant.speaker_id), []
            if self.can_act and table.reader.controls(character.speaker):
                offered = fitness.possible(system_of(table), character, self._rules.combatant_offers(table, combatant))
                buttons = with_params(offered, speaker=character.pk)
            face, tags = self._rules.face(combatant), self._rules.tags(combatant)
            rows.append(TrackerRow(character, combatant, buttons, face, combatant in acting, tags))
        return rows

    def round_name(self) -> str:
        assert self.table.fight
        return self._rules.round_name % self.table.fight.round

    def fight_offers(self) -> list[Offer]:
        table, offered = self.table, []
        if not self.can_act:
            return []
        if table.reader.is_gm:
            if not self._rules.is_unfinished(table):
                offered.append(Offer(commands.NextRound, self._rules.next_round, one_tap=not order.yet_to_act(table)))
            offered += [Offer(commands.ArrangeFight, _("Who fights")), Offer(commands.EndFight)]
        return offered + self._rules.offers(table)

    def characters(self) -> list[CastMember]:
        members = []
        for character in self.table.cast:
            member = CastMember(character)
            if self.table.reader.controls(character.speaker):
                member.profile = self.table.sheets.profile(character)
                if self.can_act:
                    member.offers = offers.for_character(self.table, character)
            members.append(member)
        return members

    def gm_offers(self) -> list[Offer]:
        system = system_of(self.table)
        offered = list(system.gm_offers)
        if system.fights and not self.table.fight:
            offered.append(Offer(commands.ArrangeFight, _("Start a fight")))
        return [*offered, Offer(commands.RevealScene)]
