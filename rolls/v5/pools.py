"""Pool rolls: the dialog, and a manoeuvre's bonus."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.fields import NumberField
from characters.models import Character
from games.ledger.draft import Draft
from games.models import Entry
from games.services.posting import Recipients
from rolls.cards.parts import signed
from rolls.dialogs.forms import MoveForm
from rolls.engine.chains import Chain
from rolls.engine.play import Play
from rolls.engine.table import Table
from rolls.registry import KINDS, Asked, Fitness, Kind, Offer, Roll, move, prompt
from rolls.v5 import cards, turns
from rolls.v5.bargains import bargain_offers
from rolls.v5.checks import roll_rouse
from rolls.v5.corrections import PoolCorrection
from rolls.v5.forms.dice import DiceForm
from rolls.v5.forms.pool import PoolForm
from rolls.v5.holds import spend_surprise
from rolls.v5.rerolls import willpower_offers


def begin_roll(play: Play, form: DiceForm, kind: str, visibility: str = "") -> Draft:
    typed = form.cleaned_data
    draft = play.draft(kind, visibility=visibility or typed.get("visibility", ""), is_roll=True, reason=typed["reason"])
    form.describe(draft)
    play.pay(draft, play.actor, bonus=0)
    return draft


def including(recipients: Recipients, characters: Iterable[Character]) -> Recipients:
    """A whisper must reach those who are to answer it."""
    return (
        recipients
        if recipients.everyone
        else Recipients.only(*recipients.speakers, *(each.speaker for each in characters))
    )


def pay_for_surge(play: Play, form: DiceForm, roll: Entry) -> None:
    """After the roll, so that the Hunger that it may bring does not enter the pool."""
    if form.cleaned_data.get("surge"):
        roll_rouse(play, play.actor, paying_for=roll)


@move("v5.pool", _("Vampire dice pool"), form=PoolForm, answers=("request",), unprompted=True, needs=Fitness.ABLE)
def roll_pool(play: Play, form: PoolForm) -> None:
    draft = begin_roll(play, form, "v5.pool")
    if not play.intent.prompt:
        spend_surprise(play, draft, attacked=())
    if form.cleaned_data.get("manoeuvre"):
        draft.detail["manoeuvre"] = True
    draft.run("v5.pool", form.pool_input())
    roll = play.record(draft)
    pay_for_surge(play, form, roll)
    if roll.detail.get("manoeuvre"):
        turns.note(play, play.actor, roll, "manoeuvre")


def _settle(play: Play, draft: Draft, roll: Roll) -> None:
    if roll.detail.get("manoeuvre"):
        play.ask("v5.manoeuvre", roll.character, for_gm=True)


def _offers(table: Table, chain: Chain) -> list[Offer]:
    roll, offers = chain.standing, willpower_offers(table, chain)
    if table.reader.is_gm and not roll.input.get("difficulty"):
        offers.append(Offer("correct", _("Set the difficulty")))
    return offers + bargain_offers(table, chain)


@prompt("v5.manoeuvre", _("%(name)s has tried a manoeuvre"), detail=lambda asked: asked.reason)
def manoeuvre_offers(asked: Asked) -> list[Offer]:
    return [Offer("v5.advantage", signed(dice), {"dice": dice}, one_tap=True) for dice in (1, 2, 3)]


class AdvantageForm(MoveForm):
    dice = NumberField(label=_("Dice for the next roll"), min_value=1, max_value=10, empty=1)


@move("v5.advantage", _("Grant dice"), form=AdvantageForm, answers=("v5.manoeuvre",), gm_only=True)
def grant_advantage(play: Play, form: AdvantageForm) -> None:
    play.speak(play.narrator, play.intent.recipients)
    draft = play.draft("v5.advantage")
    effects.set_state(draft, play.actor, bonus=form.cleaned_data["dice"])
    play.record(draft)


KINDS["v5.pool"] = Kind(_("Dice pool"), cards.pool_card, settle=_settle, offers=_offers, correction=PoolCorrection)
KINDS["v5.advantage"] = Kind(_("The manoeuvre pays off"))
