"""Rounds and turns. The system says how combatants are ranked and what a turn offers."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import JsonValue

from characters.models import Character
from games.errors import Refusal
from games.fields import SpeakersField
from games.ledger.draft import Draft
from games.ledger.shapes import Automatic
from games.models import Speaker
from games.services.posting import Recipients
from rolls.catalogue import commands, details, prompts
from rolls.catalogue.base import PROMPTS
from rolls.catalogue.commands import MAX_COMBATANTS
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for, with_params
from rolls.catalogue.prompts import FIGHT_PROMPTS
from rolls.catalogue.registry import Registry
from rolls.dialogs.forms import EditingForm, MoveForm
from rolls.dialogs.registry import dialog
from rolls.engine import conditions, order, turns, watermarks
from rolls.engine.errors import BadCommand
from rolls.engine.play import Play, plays
from rolls.engine.systems import fight_rules
from rolls.models import Combatant, Fight, band_of

UNCONFIRMED = _("Tick this to go on without them.")

# By system. It ranks the combatants for a new round, or else those who join one under way, and records that.
Ranker = Callable[[Play, Sequence[Combatant], bool], None]
RANKERS = Registry[Ranker]("ranker")


def ranks(system: str) -> Callable[[Ranker], Ranker]:
    def register(ranker: Ranker) -> Ranker:
        RANKERS.add(system, ranker)
        return ranker

    return register


@dialog(commands.ArrangeFight)
class FightForm(EditingForm):
    submit = _("Confirm")

    combatants = SpeakersField(label=_("Who fights"))
    squads = forms.BooleanField(
        label=_("NPCs of the same name act together"), required=False, initial=True, help_text=_("Guard 1, Guard 2…")
    )
    free_order = forms.BooleanField(
        label=_("Player characters ahead of the next NPC act in any order"), required=False, initial=True
    )
    gm_deals = forms.BooleanField(label=_("Let me see each round before it is dealt"), required=False)

    def prepare(self) -> None:
        table, rules = self.table, fight_rules(self.table.campaign.system)
        self.offer_characters("combatants", table.scene_view.cast)
        if table.fight:
            self.initial["combatants"] = [combatant.speaker_id for combatant in table.combatants]
            self.initial["free_order"] = table.fight.free_order
            self.initial["gm_deals"] = table.fight.gm_deals
        else:
            self.initial["combatants"] = [each.pk for each in table.cast if rules.takes_turn(each, Combatant())]

    def carried(self) -> dict[str, str]:
        # A fight that has yet to start has nothing stored to merge with.
        return super().carried() if self.table.fight else {}

    def clean_combatants(self) -> list[Speaker]:
        if len(self.cleaned_data["combatants"]) > MAX_COMBATANTS:
            raise forms.ValidationError(_("The limit is %(limit)d characters in a fight.") % {"limit": MAX_COMBATANTS})
        return self.cleaned_data["combatants"]


@plays(commands.ArrangeFight)
def arrange_fight(play: Play, command: commands.ArrangeFight) -> None:
    arrange(play, command, data={})


def arrange(play: Play, command: commands.ArrangeFight, *, data: Mapping[str, JsonValue]) -> None:
    """`data` is what the system is to keep for the fight, from before its first round."""
    characters = play.chosen(command.combatants, play.scene_view.cast, "combatants")
    if play.fight:
        play.fight.data |= data
        play.recheck(play.combatants)
        play.fight.combatants.exclude(speaker__in=command.combatants).delete()
        play.combatants = [each for each in play.combatants if each.speaker_id in command.combatants]
    join_fight(play, characters, squads=command.squads, data=data)
    fight = require_fight(play)
    fight.free_order, fight.gm_deals = command.free_order, command.gm_deals
    fight.save()


def join_fight(
    play: Play, characters: Iterable[Character], *, squads: bool = False, data: Mapping[str, JsonValue] = {}
) -> None:
    starting = play.fight is None
    if not play.fight:
        play.fight = Fight.objects.create(scene=play.scene, round=1, free_order=True, data=dict(data))
    newcomers = []
    for character in characters:
        if not play.combatant(character):
            squad = band_of(character.speaker) if squads else ""
            newcomers.append(Combatant(fight=play.fight, speaker=character.speaker, squad=squad))
    if newcomers:
        # Someone who left the scene in mid-fight may have left a row behind.
        play.fight.combatants.filter(speaker__in=[each.speaker for each in newcomers]).delete()
        Combatant.objects.bulk_create(newcomers)
        play.combatants += newcomers
        play.recheck(newcomers)
        RANKERS[play.campaign.system](play, newcomers, starting)
    if starting:
        play.move_on()


def require_fight(play: Play) -> Fight:
    if not play.fight:
        raise Refusal(_("There is no fight in this scene."))
    return play.fight


@buttons_for(prompts.Round)
def round_offers(asked: OpenPrompt) -> list[Offer]:
    fight = Fight.objects.filter(scene=asked.prompt.scene_id).first()
    if not fight:
        # It has ended since its prompt was read.
        return []
    label = fight_rules(asked.prompt.campaign.system).going_on(fight)
    return [Offer(commands.NextRound, label, primary=True, one_tap=True), Offer(commands.EndFight)]


@dialog(commands.NextRound)
class NextRoundForm(MoveForm):
    """It asks only when someone has yet to act."""

    submit = _("Confirm")
    skip = forms.BooleanField(label=_("They lose their turn"), error_messages={"required": UNCONFIRMED})

    def prepare(self) -> None:
        if names := [str(self.table.character(each.speaker_id)) for each in order.yet_to_act(self.table)]:
            self.notices.append(_("Yet to act in this round: %(names)s.") % {"names": ", ".join(names)})
        else:
            self.drop("skip")


@plays(commands.NextRound)
def next_round(play: Play, command: commands.NextRound) -> None:
    fight = require_fight(play)
    if order.yet_to_act(play) and not command.skip:
        raise BadCommand("skip", UNCONFIRMED)
    fight.round += 1
    fight.idle = True
    RANKERS[play.campaign.system](play, play.combatants, True)
    for combatant in play.combatants:
        combatant.acted = False
        combatant.done = []
    # The new round may have been the one that ends it.
    if play.fight:
        fight.save()
        play.move_on()


@plays(commands.EndFight)
def end_fight(play: Play, command: commands.EndFight) -> None:
    require_fight(play)
    play.speak(play.narrator, Recipients())
    draft = play.draft(details.FightEnded(), by=play.narrator)
    disband(play, draft)


def disband(play: Play, draft: Draft) -> None:
    """Record the entry that ends the fight, and with it whatever lasted only as long."""
    combatants = Combatant.objects.filter(fight__scene=play.scene)
    for character in [*play.cast, *(play.character(each.speaker_id) for each in combatants)]:
        fight_rules(play.campaign.system).wind_down(draft, character)
        conditions.end_with_the_fight(draft, character)
    play.record(draft)
    play.recheck(combatants)
    play.move_on()
    play.scene.prepared_turns.filter(story="", notes="").delete()
    Fight.objects.filter(scene=play.scene).delete()
    play.fight = None
    play.combatants = []
    moot = [*FIGHT_PROMPTS, *(name for name, terms in PROMPTS.items() if terms.spec.of_the_fight)]
    play.close(play.scene.prompts.filter(kind__in=moot))


def _may_end(asked: OpenPrompt, offers: list[Offer]) -> bool:
    return asked.is_gm or not any(offer.is_duty for offer in offers)


@buttons_for(prompts.Turn)
def turn_offers(asked: OpenPrompt) -> list[Offer]:
    rules = fight_rules(asked.prompt.campaign.system)
    offers = rules.turn_offers(asked)
    if prompts.Turn.of(asked.prompt).squad and rules.bands_attack and any(offer.move.preparable for offer in offers):
        offers.insert(0, Offer(commands.BandAttack, primary=True))
    if _may_end(asked, offers):
        # A GM has many turns to end, and none of them is their own.
        label = _("End %(name)s's turn") % {"name": asked.character} if asked.is_gm else ""
        offers.append(Offer(commands.EndTurn, label, primary=not offers))
    if prompts.Turn.of(asked.prompt).squad:
        offers.append(Offer(commands.EndSquadTurn))
    return with_params(offers, speaker=asked.character.pk)


@plays(commands.EndTurn)
def end_turn(play: Play, command: commands.EndTurn) -> None:
    offers = fight_rules(play.campaign.system).turn_offers(play.answering)
    if not (play.automatic or _may_end(play.answering, offers)):
        raise Refusal(_("There is a roll to make before this turn ends."))
    if play.automatic is Automatic.OVERDUE:
        passed = play.announce(details.Passed())
        turns.note(play, play.actor, passed, details.Passed.key())
    if combatant := play.combatant(play.actor):
        combatant.acted = True
        if play.automatic:
            turns.end_with_last_deed(combatant)
    watermarks.move_on(play.scene, [play.actor.pk])


@plays(commands.EndSquadTurn)
def end_squad_turn(play: Play, command: commands.EndSquadTurn) -> None:
    member = play.combatant(play.actor)
    if not member:
        return
    for combatant in play.combatants:
        together = bool(member.squad) and (combatant.squad, combatant.card) == (member.squad, member.card)
        if not combatant.acted and (combatant is member or (together and not combatant.on_hold)):
            combatant.acted = True
            watermarks.move_on(play.scene, [combatant.speaker_id])
