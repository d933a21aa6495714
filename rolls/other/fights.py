"""A fight's order. Each combatant's initiative is dice or a number, and the highest acts first."""

from collections.abc import Sequence
from typing import Self, cast

from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from characters.models import Character
from characters.other.forms import InitiativeField
from characters.other.profile import Profile
from games.ledger.draft import Draft
from games.models import Entry
from games.services.posting import Recipients
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, Face, Line, name_in
from rolls.catalogue.commands import FreeDice
from rolls.catalogue.offers import Offer
from rolls.dialogs.registry import dialog
from rolls.engine.play import Play, plays
from rolls.engine.systems import FightRules
from rolls.engine.table import Table
from rolls.models import Combatant, band_of
from rolls.moves.fights import FightForm, arrange, ranks, require_fight
from rolls.moves.free_cards import lines_of
from rolls.other import commands, details
from rules.free import FREE, FreeResult

# The rest are in the dialog's list.
MOST_BUTTONS = 3


class Initiatives(BaseModel):
    """What a fight keeps in its `data`."""

    usual: str = commands.USUAL_INITIATIVE
    # By a character's id, what the GM put in place of the sheet's.
    given: dict[str, str] = {}
    each_round: bool = False

    @classmethod
    def at(cls, table: Table) -> Self:
        return cls.model_validate(table.fight.data if table.fight else {})

    def own(self, character: Character) -> str:
        return self.given.get(str(character.pk), Profile(character).sheet.initiative)


@dialog(commands.ArrangeFight)
class InitiativeFightForm(FightForm):
    folded = ("squads", "free_order", "gm_deals")

    usual = InitiativeField(
        label=_("Initiative, for whoever has none below"),
        required=True,
        help_text=_("Write dice to have them rolled, or a number to set the order yourself. The highest acts first."),
    )
    each_round = forms.BooleanField(label=_("Roll it again each round"), required=False)

    def prepare(self) -> None:
        super().prepare()
        initiatives = Initiatives.at(self.table)
        self.initial.update(usual=initiatives.usual, each_round=initiatives.each_round)
        # By the name of its field, a character or a whole band.
        self.rows: dict[str, list[Character]] = {}
        first_of: dict[object, Character] = {}
        for character in self.table.cast:
            first = first_of.setdefault(band_of(character.speaker) or character.pk, character)
            self.rows.setdefault(f"initiative_{first.pk}", []).append(character)
        for name, (first, *others) in self.rows.items():
            label = band_of(first.speaker) if others else str(first)
            combatant = self.table.combatant(first)
            now = _("Now %(score)d") % {"score": combatant.rank} if combatant else ""
            self.fields[name] = InitiativeField(label=label, help_text=now)
            self.initial[name] = initiatives.own(first)
        names = list(self.rows)
        self.side_by_side = list(zip(names[::2], names[1::2], strict=False))
        self.order_fields(["combatants", "usual", *names])

    def values(self) -> dict[str, object]:
        changed = [name for name in self.rows if name in self.data and self.cleaned_data[name] != self.initial[name]]
        initiatives = {each.pk: self.cleaned_data[name] for name in changed for each in self.rows[name]}
        return super().values() | {"initiatives": initiatives}


@plays(commands.ArrangeFight)
def arrange_fight(play: Play, command: commands.ArrangeFight) -> None:
    given = Initiatives.at(play).given | {str(id): text for id, text in command.initiatives.items()}
    initiatives = Initiatives(usual=command.usual, given=given, each_round=command.each_round)
    already_in = {each.speaker_id for each in play.combatants}
    arrange(play, command, data=initiatives.model_dump())
    if moved := [each for each in play.combatants if each.speaker_id in already_in & command.initiatives.keys()]:
        rank(play, moved, False)


@ranks("other")
def rank(play: Play, combatants: Sequence[Combatant], new_round: bool) -> None:
    fight, initiatives = require_fight(play), Initiatives.at(play)
    play.speak(play.narrator, Recipients())
    draft = play.draft(details.Order(round=fight.round, is_new_round=new_round, places=[]), by=play.narrator)
    keeps_its_order = new_round and fight.round > 1 and not initiatives.each_round
    # A squad has one place, and those who join it take that place.
    squads = {each.squad: each.rank for each in play.combatants if each not in combatants}
    places = []
    for combatant in combatants:
        character = play.character(combatant.speaker_id)
        place = details.Place(character=str(character.pk), score=combatant.rank)
        if combatant.squad and combatant.squad in squads:
            place.score = squads[combatant.squad]
        elif not keeps_its_order:
            _work_out(draft, place, initiatives.own(character) or initiatives.usual)
        combatant.rank = squads[combatant.squad] = place.score
        draft.keep_names(character.speaker)
        places.append(place)
    cast(details.Order, draft.detail).places = sorted(places, key=lambda each: -each.score)
    play.record(draft)


def _work_out(draft: Draft, place: details.Place, initiative: str) -> None:
    if "d" not in initiative:
        place.score = int(initiative)
        return
    place.step = len(draft.steps)
    place.score = draft.run(FREE({"expression": initiative}))["total"]


@draws(details.Order)
def order_card(entry: Entry) -> Card:
    order, lines = details.Order.of(entry), []
    for place in order.places:
        line = Line(name_in(entry, place.character), total=place.score)
        if place.step is not None:
            for part in lines_of(cast(FreeResult, entry.steps[place.step]["result"])["terms"]):
                line.dice += part.dice
                line.tags += part.tags
        lines.append(line)
    return Card(_("Round %d") % order.round if order.is_new_round else _("The order changes"), lines=lines)


def roll_offers(character: Character) -> list[Offer]:
    offers = []
    for saved in Profile(character).saved_dice[:MOST_BUTTONS]:
        offers.append(Offer(FreeDice, _("Roll %(trait)s") % {"trait": saved.name}, {"saved": saved.id}))
    return [*offers, Offer(FreeDice)]


FIGHTS = FightRules(
    round_name=_("Round %d"),
    next_round=_("Next round"),
    arranging=commands.ArrangeFight,
    bands_attack=False,
    takes_turn=lambda character, combatant: not Profile(character).is_down,
    turn_offers=lambda asked: roll_offers(asked.character),
    attack_offers=roll_offers,
    face=lambda combatant: Face(combatant.rank, _("Initiative")),
)
