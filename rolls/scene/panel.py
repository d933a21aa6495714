"""What stands beside a scene: what is awaited, the fight, the characters and the GM's tools."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from characters.models import Character
from characters.profiles import AnyProfile
from games.models import Prompt
from rolls.catalogue import commands
from rolls.catalogue.base import prompt_kind_of
from rolls.catalogue.offers import Offer
from rolls.catalogue.prompts import FIGHT_PROMPTS, Turn
from rolls.engine import order
from rolls.engine.systems import FightRules, fight_rules, system_of
from rolls.engine.table import Table
from rolls.scene import offers, tracker
from rolls.scene.ahead import Ahead
from rolls.scene.pending import Pending, pending_at
from rolls.scene.tracker import TrackerRow


@dataclass
class CastMember:
    """A character as whoever controls it finds it."""

    character: Character
    profile: AnyProfile
    offers: Sequence[Offer]


def _is_awaited_from_a_player(prompt: Prompt) -> bool:
    return bool(prompt.group or prompt_kind_of(prompt).before_round) and not (prompt.awaits_gm or prompt.held)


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
        return [each for each in self.pending if each.mine and self.can_act]

    def to_answer(self) -> list[Pending]:
        return [each for each in self.mine if not each.invites_story]

    def to_play(self) -> list[Pending]:
        """What is done with a few words of story, and so stands under the text box."""
        return [each for each in self.mine if each.invites_story]

    @cached_property
    def next_up(self) -> Pending | None:
        return next(iter(self.to_answer() + self.to_play()), None)

    @cached_property
    def fight_awaits(self) -> str:
        """For someone with nothing to do in a fight. Whose turn it is, is no secret."""
        table = self.table
        if not table.fight or any(each.mine for each in self.pending):
            return ""
        turns = [prompt for prompt in table.prompts if prompt.kind in FIGHT_PROMPTS]
        if not any(prompt.kind == Turn.key() for prompt in turns):
            # Who has yet to answer may be a secret, if the attack was whispered.
            if any(_is_awaited_from_a_player(prompt) for prompt in table.prompts):
                return _("Everyone has acted. Some answers are still due.")
            return _("Everyone has acted. Waiting for the GM.")
        # A turn that is held waits for an answer, which may be someone else's.
        answering = {prompt.speaker_id for prompt in table.prompts if not prompt.held}
        turns = [prompt for prompt in turns if prompt.speaker_id in answering]
        if not turns:
            return _("Some answers are still due.")
        names = [str(prompt.speaker) for prompt in turns if not prompt.awaits_gm]
        if len(names) < len(turns):
            names.append(_("the GM"))
        return _("The fight waits for: %(names)s.") % {"names": ", ".join(names)}

    @cached_property
    def ahead(self) -> Ahead:
        return Ahead(self.table)

    def fighting(self) -> list[TrackerRow]:
        return tracker.fighting(self.table, self.pending, self.ahead.prepared)

    def standing_by(self) -> list[TrackerRow]:
        return tracker.standing_by(self.table, self.pending, leaving_out=[each.character for each in self.own])

    def round_name(self) -> str:
        assert self.table.fight
        return self._rules.round_name % self.table.fight.round

    def fight_offers(self) -> list[Offer]:
        table, offered = self.table, []
        if not (self.can_act and table.fight):
            return []
        if table.reader.is_gm:
            if not self._rules.is_unfinished(table):
                label = self._rules.going_on(table.fight)
                offered.append(Offer(commands.NextRound, label, one_tap=not order.yet_to_act(table)))
            offered += [Offer(self._rules.arranging, _("Who fights")), Offer(commands.EndFight)]
        return offered + self._rules.offers(table)

    @cached_property
    def own(self) -> list[CastMember]:
        """A player's characters. The GM has too many to draw, and opens each from its row."""
        reader = self.table.reader
        if reader.is_gm or self.table.scene.off_topic:
            return []
        return [self.member(each) for each in self.table.cast if reader.controls(each.speaker)]

    def member(self, character: Character) -> CastMember:
        offered = offers.for_character(self.table, character) if self.can_act else []
        combatant = self.table.combatant(character)
        if self.can_act and combatant and combatant.squad and self._rules.bands_attack:
            offered.insert(0, Offer(commands.BandAttack, params={"speaker": character.pk}))
        return CastMember(character, self.table.sheets.profile(character), offered)

    def gm_offers(self) -> list[Offer]:
        system = system_of(self.table)
        dice = _("Ask for other dice") if system.request_offer else _("Ask for a roll")
        offered = [*system.gm_offers, Offer(commands.AskForDice, dice)]
        if system.fights and not self.table.fight:
            offered.append(Offer(system.fights.arranging, _("Start a fight")))
        return [*offered, Offer(commands.RevealScene)]
