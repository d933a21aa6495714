"""Damage on the Health and Willpower tracks."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.fields import NumberField
from characters.models import Character
from characters.v5 import names
from characters.v5.profile import Profile
from games.errors import Refusal
from games.ledger.draft import Draft, use
from games.models import Visibility
from rolls.cards.parts import joined
from rolls.dialogs.forms import PrivateForm, ReasonForm
from rolls.engine.play import Play
from rolls.registry import KINDS, Asked, Fitness, Kind, Offer, move, prompt
from rolls.v5 import cards
from rules import actions
from rules.dice import ScriptedDice
from rules.v5.damage import Hurt, split_damage


def require_sheet(character: Character) -> None:
    if not character.sheet:
        raise Refusal(_("%(name)s has no sheet, and so no tracks to mark.") % {"name": character})


def _hurt(character: Character, track: str, amount: int, type: str, *, unhalved: bool = False) -> dict[str, Any]:
    profile = Profile(character)
    armor = profile.sheet.armor if track == "health" else "none"
    blow = {"amount": amount, "type": type, "armor": armor, "unhalved": unhalved}
    return {"vampire": profile.sheet.vampire, **profile.track(track)._asdict(), **blow}


def _marks(track: str, result: dict[str, Any]) -> dict[str, int]:
    return {f"{track}_{kind}": result[kind] for kind in ("superficial", "aggravated")}


def mark(character: Character, track: str, amount: int, type: str, *, unhalved: bool = False) -> dict[str, int]:
    """The track's fields after this damage."""
    return _marks(
        track, actions.run("v5.damage", _hurt(character, track, amount, type, unhalved=unhalved), ScriptedDice([]))
    )


def refit(draft: Draft, character: Character) -> None:
    """A refunded point may not fit, if the track has been healed and marked again since."""
    track = Profile(character).willpower
    effects.set_state(draft, character, willpower_superficial=min(track.superficial, track.boxes - track.aggravated))


def _take(play: Play, track: str, hurt: dict[str, Any], *, reason: str = "", uses: Any = ()) -> None:
    """In a private entry, since it tells of the sheet."""
    play.speak(play.actor, play.intent.recipients)
    draft = play.draft("v5.damage", visibility=Visibility.PRIVATE, reason=reason, detail={"track": track})
    result = draft.run("v5.damage", hurt, uses=uses)
    draft.detail["halved"] = not hurt["unhalved"] and split_damage(Hurt.model_validate(hurt))[0] > 1
    effects.set_state(draft, play.actor, **_marks(track, result))
    if track == "health" and result["status"] in ("unconscious", "torpor", "dead"):
        # Whoever the GM spares is left as close to death as the track goes.
        effects.set_state(draft, play.actor, **{"torpor" if hurt["vampire"] else "unconscious": True})
        if result["status"] == "dead" and not play.actor.state.get("dead"):
            effects.set_state(draft, play.actor, dying=True)
    play.record(draft)


def _pending(asked: Asked) -> str:
    return joined(_("%(damage)d damage") % asked.prompt.data, names.DAMAGE_TYPES[asked.prompt.data["type"]])


@prompt("v5.blow", _("%(name)s has been hit"), detail=_pending, before_turn=True)
def blow_offers(asked: Asked) -> list[Offer]:
    return [Offer("v5.accept", primary=True)]


@move("v5.accept", _("Take the blow"), answers=("v5.blow",), needs=Fitness.DOWN)
def accept(play: Play) -> None:
    blow, clash = play.intent.terms, play.answering.cause
    _take(
        play,
        "health",
        _hurt(play.actor, "health", blow["damage"], blow["type"]),
        uses=[use(clash, blow["path"], "amount")],
    )


class HurtForm(PrivateForm, ReasonForm):
    amount = NumberField(label=_("Damage"), min_value=1, max_value=100, required=True)
    type = forms.ChoiceField(label=_("Type of damage"), choices=list(names.DAMAGE_TYPES.items()))
    track = forms.ChoiceField(
        label=_("Track"), choices=[(track, names.SHEET[track]) for track in ("health", "willpower")]
    )
    unhalved = forms.BooleanField(label=_("Do not halve it"), required=False)


@move("v5.hurt", _("Deal damage"), form=HurtForm, gm_only=True, needs=Fitness.DOWN)
def hurt(play: Play, form: HurtForm) -> None:
    typed = form.cleaned_data
    require_sheet(play.actor)
    if not Profile(play.actor).has_track(typed["track"]):
        raise Refusal(_("%(name)s's sheet does not say how many boxes that track has.") % {"name": play.actor})
    blow = _hurt(play.actor, typed["track"], typed["amount"], typed["type"], unhalved=typed["unhalved"])
    _take(play, typed["track"], blow, reason=typed["reason"])


KINDS["v5.damage"] = Kind(_("The blow lands"), cards.damage_card, stand_in=_("The blow lands."))
