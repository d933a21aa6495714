"""A grenade's countdown and throw. `blasts` and `ducking` have the rest."""

from django.utils.translation import gettext_lazy as _

from games.ledger.draft import Draft
from rolls.engine.play import Play
from rolls.registry import KINDS, Asked, Fitness, Kind, Offer, Roll, move, prompt
from rolls.swade import cards
from rolls.swade.corrections import AttackCorrection
from rolls.swade.forms.grenade import GrenadeForm
from rolls.swade.rerolls import reroll_offers
from rolls.swade.traits import begin_roll, trait_kind
from rolls.swade.turns import record_action

FUSES = {
    "timed": _("it can be neither evaded nor thrown back"),
    "normal": _("it can be evaded or thrown back"),
    "in_hand": _("it goes off in the hand"),
}


@move("swade.grenade", _("Throw a grenade"), form=GrenadeForm, needs=Fitness.ABLE)
def grenade(play: Play, form: GrenadeForm) -> None:
    typed = form.cleaned_data
    charge = {
        "damage": str(typed["damage"]),
        "ap": typed["ap"],
        "bonus": form.joker,
        "fuse": "normal",
        "thrower": str(play.actor.pk),
    }
    draft = begin_roll(play, form, "swade.countdown" if typed["countdown"] else "swade.throw")
    draft.detail["grenade"] = charge
    if typed["countdown"]:
        draft.detail["throw"] = {"input": form.declared()[1], "modifiers": form.modifiers()}
        # What was typed is for the throw.
        modifiers = {source: value for source, value in form.modifiers().items() if source != "modifier"}
        draft.detail |= {"trait": "smarts", "modifiers": modifiers, "conditions": []}
        die = typed.get("smarts") or form.profile.die("smarts")
        draft.run("swade.countdown", form.roller() | {"die": str(die), "modifier": sum(modifiers.values())})
    else:
        draft.run(*form.declared())
    record_action(play, draft)


def _settle_countdown(play: Play, draft: Draft, roll: Roll) -> None:
    charge = roll.detail["grenade"] | {"fuse": roll.result["fuse"]}
    if charge["fuse"] == "in_hand":
        play.ask("swade.area", roll.character, for_gm=True, data=charge | {"hit": True, "raise": False})
    else:
        play.ask("swade.throw", roll.character, data={"grenade": charge, **roll.detail["throw"]})


@prompt("swade.throw", _("%(name)s has a live grenade in hand"))
def throw_offers(asked: Asked) -> list[Offer]:
    return [Offer("swade.throw", primary=True)]


@move("swade.throw", _("Throw it"), answers=("swade.throw",), needs=Fitness.ABLE)
def throw(play: Play) -> None:
    terms = play.intent.terms
    detail = {"trait": "athletics", "modifiers": terms["modifiers"], "grenade": terms["grenade"]}
    draft = play.draft("swade.throw", is_roll=True, reason=play.intent.reason, detail=detail)
    draft.run("swade.attack", terms["input"])
    play.record(draft)


def _settle_throw(play: Play, draft: Draft, roll: Roll) -> None:
    (shot,) = roll.result["shots"]
    play.ask(
        "swade.area",
        roll.character,
        for_gm=True,
        data=roll.detail["grenade"] | {"hit": shot["hit"], "raise": shot["raise"]},
    )


KINDS["swade.countdown"] = trait_kind(
    _("Countdown"), cards.trait_card_with(lambda entry: FUSES[entry.result["fuse"]]), settle=_settle_countdown
)
KINDS["swade.throw"] = Kind(
    _("Grenade thrown"), cards.attack_card, settle=_settle_throw, offers=reroll_offers, correction=AttackCorrection
)
