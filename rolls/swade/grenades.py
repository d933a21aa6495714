"""A grenade, first half: the countdown and the throw. `blasts` has the rest."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import NumberField
from characters.swade.fields import DamageField, DieField
from games.ledger.draft import Draft
from rolls.forms import ReasonForm
from rolls.play import Play
from rolls.registry import KINDS, Asked, Kind, Offer, Roll, move, prompt
from rolls.swade import cards
from rolls.swade.attack_form import range_field
from rolls.swade.attacks import AttackCorrection
from rolls.swade.forms import DiceForm
from rolls.swade.rerolls import reroll_offers
from rolls.swade.traits import begin_roll, trait_kind
from rules.limits import MAX_DICE
from rules.notation import Damage
from rules.swade.trait import STANDARD_TARGET

FUSES = {
    "timed": _("it can be neither evaded nor thrown back"),
    "normal": _("it can be evaded or thrown back"),
    "in_hand": _("it goes off in the hand"),
}


class GrenadeForm(DiceForm, ReasonForm):
    submit = _("Roll")
    imposed_trait = "athletics"

    damage = DamageField(label=_("Damage dice"), required=True, initial="3d6")
    ap = NumberField(label=_("AP"), max_value=50, empty=0)
    range = range_field()
    countdown = forms.BooleanField(
        label=_("Count down first"),
        required=False,
        help_text=_("Smarts. On a critical failure it goes off in the hand."),
    )
    smarts = DieField(label=_("Smarts"), initial="d6")

    field_order = ["reason"]

    def prepare(self) -> None:
        super().prepare()
        if self.profile.has_sheet:
            self.drop("smarts")
        self.warn_if_unfit()

    def clean_damage(self) -> Damage:
        damage = self.cleaned_data["damage"]
        if damage.strength or len(damage.dice) > MAX_DICE // 2:
            raise forms.ValidationError(_("A grenade's damage is dice alone, 50 at most, such as 3d6."))
        return damage

    def declared(self) -> tuple[str, dict[str, Any]]:
        defence = {"difficulty": STANDARD_TARGET, "toughness": None, "armor": 0}
        return "swade.attack", self.roller() | defence | {"range": self.cleaned_data["range"] or "short"}


@move("swade.grenade", _("Throw a grenade"), form=GrenadeForm)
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
    play.record(draft)


def _settle_countdown(play: Play, draft: Draft, roll: Roll) -> None:
    charge = roll.detail["grenade"] | {"fuse": roll.result["fuse"]}
    if charge["fuse"] == "in_hand":
        play.ask("swade.area", roll.character, for_gm=True, data=charge | {"hit": True, "raise": False})
    else:
        play.ask("swade.throw", roll.character, data={"grenade": charge, **roll.detail["throw"]})


@prompt("swade.throw", _("%(name)s has a live grenade in hand"))
def throw_offers(asked: Asked) -> list[Offer]:
    return [Offer("swade.throw", primary=True)]


@move("swade.throw", _("Throw it"), answers=("swade.throw",))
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
