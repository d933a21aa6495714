"""Rounds and turns. The system says how combatants are ranked and what a turn offers."""

import re
from collections.abc import Iterable

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models import Character
from games.errors import Refusal
from games.fields import SpeakersField, set_speakers
from games.ledger.draft import Draft
from games.models import Prompt, Speaker
from games.services.posting import Recipients
from rolls.dialogs.forms import EditingForm, MoveForm
from rolls.engine import watermarks
from rolls.engine.play import Play
from rolls.engine.reminders import FIGHT_PROMPTS
from rolls.models import Combatant, Fight
from rolls.registry import KINDS, PROMPTS, Asked, Kind, Offer, move, prompt
from rolls.scene.offers import with_params
from rolls.systems import play_system

MAX_COMBATANTS = 50


class Duty(Offer):
    """What a turn cannot end without, unless the GM says so."""


class FightForm(EditingForm):
    submit = _("Confirm")

    combatants = SpeakersField(label=_("Who fights"))
    squads = forms.BooleanField(
        label=_("NPCs of the same name act together"), required=False, initial=True, help_text=_("Guard 1, Guard 2…")
    )
    free_order = forms.BooleanField(
        label=_("Player characters ahead of the next NPC act in any order"), required=False, initial=True
    )

    def prepare(self) -> None:
        cast, fight = self.table.scene_view.cast, self.table.fight
        set_speakers(self.fields["combatants"], cast)
        self.initial["combatants"] = [
            each.pk for each in self.table.cast if self.table.system.fights.takes_turn(each, Combatant())
        ]
        if fight:
            self.initial["combatants"] = [combatant.speaker_id for combatant in self.table.combatants]
            self.initial["free_order"] = fight.free_order
        for name in ("squads", "free_order"):
            self.fields[name].widget.attrs["class"] = "wide"

    def carried(self) -> dict[str, str]:
        # A fight that has yet to start has nothing stored to merge with.
        return super().carried() if self.table.fight else {}

    def clean_combatants(self) -> list[Speaker]:
        if len(self.cleaned_data["combatants"]) > MAX_COMBATANTS:
            raise forms.ValidationError(_("The limit is %(limit)d characters in a fight.") % {"limit": MAX_COMBATANTS})
        return self.cleaned_data["combatants"]


@move("fight", _("Fight"), form=FightForm, gm_only=True)
def arrange_fight(play: Play, form: FightForm) -> None:
    """Start a fight, or change who is in it."""
    typed = form.cleaned_data
    if play.fight:
        play.recheck(play.combatants)
        play.fight.combatants.exclude(speaker__in=typed["combatants"]).delete()
        play.combatants = [
            each for each in play.combatants if play.character(each.speaker_id).speaker in typed["combatants"]
        ]
    join_fight(play, [play.character(speaker.id) for speaker in typed["combatants"]], squads=typed["squads"])
    fight = require_fight(play)
    fight.free_order = typed["free_order"]
    fight.save()


def join_fight(play: Play, characters: Iterable[Character], *, squads: bool = False) -> None:
    starting = play.fight is None
    fight = play.fight = play.fight or Fight.objects.create(scene=play.scene, round=1, free_order=True)
    newcomers = [
        Combatant(fight=fight, speaker=each.speaker, squad=_squad(each.speaker) if squads else "")
        for each in characters
        if not play.combatant(each)
    ]
    if newcomers:
        # Someone who left the scene in mid-fight may have left a row behind.
        fight.combatants.filter(speaker__in=[each.speaker for each in newcomers]).delete()
        play.combatants += Combatant.objects.bulk_create(newcomers)
        play.recheck(newcomers)
        play.system.fights.rank(play, newcomers, starting)
    if starting:
        play.move_on()


def _squad(speaker: Speaker) -> str:
    numbered = re.fullmatch(r"(.+?)\s*\d+", speaker.name)
    return numbered[1] if numbered and not speaker.is_pc else ""


def require_fight(play: Play) -> Fight:
    if not play.fight:
        raise Refusal(_("There is no fight in this scene."))
    return play.fight


@prompt("round", _("Everyone has acted"), derived=True)
def round_offers(asked: Asked) -> list[Offer]:
    label = play_system(asked.prompt.campaign.system).fights.next_round
    return [Offer("next_round", label, primary=True, one_tap=True), Offer("end_fight")]


class NextRoundForm(MoveForm):
    """It asks only when someone has yet to act."""

    submit = _("Confirm")
    skip = forms.BooleanField(
        label=_("They lose their turn"),
        error_messages={"required": _("Tick this to go on without them.")},
        widget=forms.CheckboxInput({"class": "wide"}),
    )

    def prepare(self) -> None:
        if names := [str(self.table.character(each.speaker_id)) for each in self.table.yet_to_act()]:
            self.notices.append(_("Yet to act in this round: %(names)s.") % {"names": ", ".join(names)})
        else:
            self.drop("skip")


@move("next_round", _("Next round"), form=NextRoundForm, answers=("round",), unprompted=True, gm_only=True)
def next_round(play: Play, form: NextRoundForm) -> None:
    fight = require_fight(play)
    fight.round += 1
    play.system.fights.rank(play, play.combatants, True)
    for combatant in play.combatants:
        combatant.acted, combatant.done = False, []
    if play.fight:
        fight.save()
        play.move_on()


@move("end_fight", _("End the fight"), gm_only=True)
def end_fight(play: Play) -> None:
    require_fight(play)
    play.speak(play.narrator, Recipients())
    disband(play, play.draft("fight_ended", by=play.narrator))


def disband(play: Play, draft: Draft) -> None:
    """Record the entry that ends the fight, and with it whatever lasted only as long."""
    combatants = Combatant.objects.filter(fight__scene=play.scene)
    for character in [*play.cast, *(play.character(each.speaker_id) for each in combatants)]:
        play.system.fights.wind_down(draft, character)
    play.record(draft)
    play.recheck(combatants)
    play.move_on()
    Fight.objects.filter(scene=play.scene).delete()
    play.fight, play.combatants = None, []
    moot = [*FIGHT_PROMPTS, *(name for name, kind in PROMPTS.items() if kind.of_the_fight)]
    play.close(Prompt.objects.filter(scene=play.scene, kind__in=moot))


@prompt("turn", _("It is %(name)s's turn"), derived=True)
def turn_offers(asked: Asked) -> list[Offer]:
    offers = play_system(asked.prompt.campaign.system).fights.turn_offers(asked)
    if asked.is_gm or not any(isinstance(offer, Duty) for offer in offers):
        offers.append(Offer("end_turn", primary=not offers))
    if asked.prompt.data["squad"]:
        offers.append(Offer("end_squad_turn"))
    return with_params(offers, speaker=asked.character.pk)


@move("end_turn", _("End my turn"), answers=("turn",))
def end_turn(play: Play) -> None:
    if "end_turn" not in [offer.move for offer in turn_offers(play.answering)]:
        raise Refusal(_("There is a roll to make before this turn ends."))
    if combatant := play.combatant(play.actor):
        combatant.acted = True
    watermarks.move_on(play.scene, [play.actor.pk])


@move("end_squad_turn", _("End the whole group's turn"), answers=("turn",), gm_only=True)
def end_squad_turn(play: Play) -> None:
    if member := play.combatant(play.actor):
        for combatant in play.combatants:
            together = bool(member.squad) and (combatant.squad, combatant.card) == (member.squad, member.card)
            if not combatant.acted and (combatant is member or (together and not combatant.on_hold)):
                combatant.acted = True
                watermarks.move_on(play.scene, [combatant.speaker_id])


KINDS["fight_ended"] = Kind(_("The fight is over"), voidable=False)
