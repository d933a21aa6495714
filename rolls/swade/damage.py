"""A pending blow is soaked or accepted, and only then changes its target."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from characters import effects
from characters.fields import NumberField
from characters.models import Character
from characters.swade.fields import DamageField, ToughnessField, without_strength
from characters.swade.notation import toughness_text
from characters.swade.profile import Profile
from games.errors import Refusal
from games.ledger.draft import use
from games.models import Entry, Prompt, Visibility
from rolls.dialogs.forms import ReasonForm
from rolls.engine.chains import Chain
from rolls.engine.play import Play
from rolls.engine.table import Table
from rolls.registry import KINDS, Asked, Fitness, Kind, Offer, move, prompt
from rolls.swade import cards
from rolls.swade.bennies import can_pay, pay_benny
from rolls.swade.forms.dice import DiceForm, purpose_form
from rolls.swade.recovery import next_steps
from rolls.swade.rerolls import reroll_offers
from rolls.swade.traits import begin_roll, depends_on, one_tap, trait_kind, with_modifier
from rules import actions
from rules.dice import ScriptedDice
from rules.notation import Damage


def _blow(character: Character, pending: Prompt, soaked: int = 0) -> dict[str, Any]:
    profile = Profile(character)
    return {
        "wild_card": profile.wild_card,
        "wounds": profile.state.wounds,
        "shaken": profile.state.shaken,
        "damage": pending.data["damage"],
        "toughness": pending.data["toughness"],
        "soaked": soaked,
    }


def _wounds_caused(character: Character, pending: Prompt) -> int:
    return actions.run("swade.wound", _blow(character, pending), ScriptedDice([]))["caused"]


def _harm(asked: Asked) -> str:
    return cards.harm(asked.prompt.data | {"shaken": True, "wounds": _wounds_caused(asked.character, asked.prompt)})


@prompt("swade.blow", _("%(name)s has been hit"), detail=_harm, before_turn=True)
def blow_offers(asked: Asked) -> list[Offer]:
    character = asked.character
    if _why_it_waits(character):
        return []
    if not (_wounds_caused(character, asked.prompt) and can_pay(asked)):
        return [Offer("swade.accept", primary=True)]
    if Profile(character).wild_card:
        return [*with_modifier("swade.soak", character), Offer("swade.accept")]
    return [Offer("swade.accept", primary=True), one_tap("swade.soak", character, primary=False)]


def _why_it_waits(character: Character) -> str:
    """Each wound on someone incapacitated has its own roll, and a death its ruling, before the next blow."""
    state = character.state
    if state.get("dead"):
        return ""
    if state.get("dying"):
        return _("The GM has yet to say whether %(name)s dies.") % {"name": character}
    if state.get("owes_vigor"):
        return _("%(name)s must make the incapacitation roll first.") % {"name": character}
    return ""


def _next_blow(play: Play) -> Prompt:
    if reason := _why_it_waits(play.actor):
        raise Refusal(reason)
    return play.answering.prompt


@move("swade.accept", _("Take the blow"), answers=("swade.blow",), needs=Fitness.DOWN)
def accept(play: Play) -> None:
    blow = _next_blow(play)
    play.speak(play.actor, play.intent.recipients)
    _land(play, blow)


@move(
    "swade.soak",
    _("Soak · 1 benny"),
    form=purpose_form("vigor", "swade.soak"),
    answers=("swade.blow",),
    needs=Fitness.DOWN,
)
def soak(play: Play, form: DiceForm) -> None:
    if not _wounds_caused(play.actor, _next_blow(play)):
        raise Refusal(_("This blow causes no wound, so there is nothing to soak."))
    draft = begin_roll(play, form, "swade.soak")
    depends_on(draft, play.actor, "wounds", "shaken")
    pay_benny(play, draft, play.actor)
    draft.run("swade.soak", form.roller())
    play.record(draft)


def _land_after_soak(play: Play, soak: Entry) -> None:
    _land(play, Prompt.objects.get(closed_by=soak.chain_id), soak)


def _land(play: Play, pending: Prompt, soak: Entry | None = None) -> None:
    """In an entry of its own, since it tells of the target's sheet."""
    target = play.character(pending.speaker_id)
    blow = _blow(target, pending, soak.result["soaked"] if soak else 0)
    draft = play.draft("swade.wound", by=target, visibility=Visibility.PRIVATE, root=soak and (soak.root or soak))
    uses = (
        [use(pending.opened_by, pending.data["path"], "damage")] if pending.opened_by and pending.data["path"] else []
    )
    if soak:
        uses.append(use(soak, "soaked", "soaked"))
        draft.detail["consequence"] = True
    result = draft.run("swade.wound", blow, uses=uses)
    down = target.state.get("incapacitated", False)
    effects.set_state(
        draft, target, wounds=result["wounds"], shaken=result["shaken"], incapacitated=down or result["incapacitated"]
    )
    if blow["wild_card"] and (result["incapacitated"] or (down and result["caused"] > blow["soaked"])):
        effects.set_state(draft, target, owes_vigor=True)
    play.record(draft)


class HurtForm(ReasonForm):
    submit = _("Roll")

    damage = DamageField(label=_("Damage"), required=True, help_text=_("Dice or a number: 2d6+1, or 9."))
    toughness = ToughnessField(label=_("Toughness"), required=True)
    ap = NumberField(label=_("AP"), max_value=50, empty=0)

    def prepare(self) -> None:
        if self.actor.speaker.is_narrator:
            raise Refusal(_("Pick a character first."))
        if (profile := Profile(self.actor)).toughness():
            self.initial["toughness"] = toughness_text(profile.toughness(), profile.armor())

    def clean_damage(self) -> Damage:
        return without_strength(self.cleaned_data["damage"])

    def declared(self) -> tuple[str, dict[str, Any]]:
        typed = self.cleaned_data
        toughness, armor = typed["toughness"]
        return "swade.damage", {
            "damage": str(typed["damage"]),
            "toughness": toughness,
            "armor": armor,
            "ap": typed["ap"],
        }


@move("swade.hurt", _("Deal damage"), form=HurtForm, gm_only=True, needs=Fitness.DOWN)
def hurt(play: Play, form: HurtForm) -> None:
    visibility = Visibility.BLIND if play.actor.secret_defences else Visibility.OPEN
    draft = play.draft(
        "swade.damage", by=play.narrator, visibility=visibility, is_roll=True, reason=form.cleaned_data["reason"]
    )
    draft.detail["targets"] = [draft.name(play.actor.speaker)]
    draft.run(*form.declared())
    play.record(draft)


def _soaked(entry: Entry) -> str:
    soaked = entry.result["soaked"]
    return ngettext("soaks %d wound", "soaks %d wounds", soaked) % soaked if soaked else str(_("nothing is soaked"))


def _after_soak(table: Table, chain: Chain) -> list[Offer]:
    landings = [entry for entry in chain.entries if entry.kind == "swade.wound"]
    wounded = landings[-1].result["caused"] > chain.standing.result["soaked"]
    return (reroll_offers(table, chain) if wounded else []) + next_steps(table, chain)


KINDS["swade.soak"] = trait_kind(_("Soak"), cards.trait_card_with(_soaked), follow=_land_after_soak, offers=_after_soak)
KINDS["swade.wound"] = Kind(_("The blow lands"), cards.wound_card, offers=next_steps, stand_in=_("The blow lands."))
