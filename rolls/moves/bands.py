"""Numbered NPCs attack in one dialog. Each one's attack is then a prepared turn, and they share its text."""

from collections.abc import Callable, Mapping
from itertools import cycle
from typing import NamedTuple
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.fields import ModifierField
from characters.models import Character
from games.errors import Refusal
from games.fields import SpeakerField, set_choices
from games.lazy_text import LazyText
from rolls.catalogue import commands
from rolls.catalogue.base import Command
from rolls.catalogue.registry import Registry
from rolls.dialogs.forms import MoveForm
from rolls.dialogs.registry import dialog
from rolls.engine import order
from rolls.engine.errors import BadCommand
from rolls.engine.play import Play, plays
from rolls.engine.systems import fight_rules
from rolls.engine.table import Table
from rolls.pace import fallbacks, prepared

EVENLY = ""


class Arsenal(NamedTuple):
    """How a system's characters attack with nothing typed."""

    # By name, the key of each weapon that a character has.
    weapons: Callable[[Character], Mapping[str, str]]
    # From a weapon's key, a target and a modifier.
    attack: Callable[[str, UUID, int], Command]


# By system.
ARSENALS = Registry[Arsenal]("arsenal")


def members_with(table: Table, leader: Character) -> list[Character]:
    """Those of the leader's squad who are standing. While some have a turn to play, just those."""
    first = table.combatant(leader)
    if not (first and first.squad and fight_rules(table.campaign.system).bands_attack):
        raise Refusal(_("%(name)s is not in the fight as part of a group.") % {"name": leader})
    squad = [each for each in table.combatants if each.squad == first.squad]
    acting = [each for each in order.acting(table) if each in squad]
    members = [table.character(each.speaker_id) for each in acting or squad]
    standing = [each for each in members if fallbacks.is_standing(table, each)]
    if not standing:
        raise Refusal(_("Nobody of that group is left standing."))
    return standing


@dialog(commands.BandAttack)
class BandAttackForm(MoveForm):
    sources = ("spread",)

    weapon = forms.ChoiceField(label=_("Weapon"))
    modifier = ModifierField(label=_("Modifier"))
    spread = forms.ChoiceField(label=_("Targets"), required=False)

    def prepare(self) -> None:
        table = self.table
        self.members = members_with(table, self.actor)
        weapons = ARSENALS[table.campaign.system].weapons(self.members[0])
        if not weapons:
            raise Refusal(_("A group needs a sheet to attack as one. Attack with each of them instead."))
        set_choices(self.fields["weapon"], [(name, name) for name in weapons])
        foes = fallbacks.foes_of(table, self.actor)
        everyone_at = [(str(each.pk), _("All against %(name)s") % {"name": each}) for each in foes]
        set_choices(self.fields["spread"], [(EVENLY, _("Spread evenly")), *everyone_at])
        chosen = [each for each in foes if str(each.pk) == self.picked("spread")]
        self._ask_for_targets(chosen or foes)
        self.is_their_turn = not order.is_out_of_turn(table, self.members[0])
        self.submit = pgettext_lazy("button", "Attack") if self.is_their_turn else _("Leave it ready for their turn")

    def submit_with_story(self) -> LazyText:
        return super().submit_with_story() if self.is_their_turn else self.submit

    def _ask_for_targets(self, foes: list[Character]) -> None:
        names = [_field_of(member) for member in self.members]
        others = [each.speaker for each in self.table.cast if each not in self.members]
        for name, member, foe in zip(names, self.members, cycle(foes or [None]), strict=False):
            self.fields[name] = SpeakerField(label=str(member), required=False)
            self.offer_characters(name, others, blank=_("Does not attack"))
            self.suggest("spread", **{name: str(foe.pk) if foe else ""})
        self.side_by_side = [("weapon", "modifier"), *zip(names[::2], names[1::2], strict=False)]

    def values(self) -> dict[str, object]:
        targets = {}
        for member in self.members:
            # Someone who was not in the dialog when it was opened is left to the GM.
            if _field_of(member) in self.given:
                target = self.cleaned_data[_field_of(member)]
                targets[member.pk] = target.id if target else None
        return super().values() | {"targets": targets}


def _field_of(member: Character) -> str:
    return f"target_{member.pk}"


@plays(commands.BandAttack)
def band_attack(play: Play, command: commands.BandAttack) -> None:
    arsenal, moves = ARSENALS[play.campaign.system], []
    for member in members_with(play, play.actor):
        if member.pk not in command.targets:
            continue
        move: Command = commands.Narrate()
        if target := command.targets[member.pk]:
            weapons = arsenal.weapons(member)
            if command.weapon not in weapons:
                raise BadCommand("weapon", _("%(name)s does not have that weapon.") % {"name": member})
            if not play.system.is_known_target(play.character(target)):
                message = _("%(name)s's sheet does not give their defences. Attack them one by one, typing those in.")
                raise BadCommand(None, message % {"name": play.character(target)})
            move = arsenal.attack(weapons[command.weapon], target, command.modifier)
        moves.append(prepared.move_for(member.speaker, move, play.intent.recipients, fallback=fallbacks.ANY_FOE))
    if not moves:
        raise Refusal(_("That group has already had its turn. Look at the scene before going ahead."))
    prepared.keep(play, moves)


@dialog(commands.Narrate)
class NarrationForm(MoveForm):
    submit = now = _("Post now")

    def prepare(self) -> None:
        self.notices.append(_("When the turn comes, your text is posted and the turn ends."))

    def submit_with_story(self) -> LazyText:
        return self.submit


@plays(commands.Narrate)
def narrate(play: Play, command: commands.Narrate) -> None:
    """Its text is posted as that of any move is."""
