"""Damage on the Health and Willpower tracks."""

from collections.abc import Sequence

from django import forms
from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.fields import NumberField
from characters.models import Character
from characters.v5 import names
from characters.v5.profile import Profile
from games.errors import Refusal
from games.ledger.draft import Draft, use
from games.ledger.shapes import Use
from games.models import Visibility
from rolls.cards.parts import joined
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for, summary_of
from rolls.dialogs.forms import PrivateForm, ReasonForm
from rolls.dialogs.registry import dialog
from rolls.engine.play import Play, plays
from rolls.v5 import commands, details, prompts
from rules.v5 import actions
from rules.v5.damage import Hurt, split_damage
from rules.v5.shapes import DamageInput, DamageResult


def require_sheet(character: Character) -> None:
    if not character.sheet:
        raise Refusal(_("%(name)s has no sheet, and so no tracks to mark.") % {"name": character})


def _hurt(character: Character, track: str, amount: int, type: str, *, unhalved: bool = False) -> DamageInput:
    profile = Profile(character)
    marked = profile.track(track)
    return DamageInput(
        vampire=profile.sheet.vampire,
        boxes=marked.boxes,
        superficial=marked.superficial,
        aggravated=marked.aggravated,
        amount=amount,
        type=type,
        armor=profile.sheet.armor if track == "health" else "none",
        unhalved=unhalved,
    )


def _marks(track: str, result: DamageResult) -> dict[str, int]:
    return {f"{track}_superficial": result["superficial"], f"{track}_aggravated": result["aggravated"]}


def mark(character: Character, track: str, amount: int, type: str, *, unhalved: bool = False) -> dict[str, int]:
    """The track's fields after this damage."""
    return _marks(track, actions.DAMAGE.work_out(_hurt(character, track, amount, type, unhalved=unhalved)))


def refit(draft: Draft, character: Character) -> None:
    """A refunded point may not fit, if the track has been healed and marked again since."""
    track = Profile(character).willpower
    effects.set_state(draft, character, willpower_superficial=min(track.superficial, track.boxes - track.aggravated))


def _take(play: Play, track: str, hurt: DamageInput, *, reason: str = "", uses: Sequence[Use] = ()) -> None:
    """In a private entry, since it tells of the sheet."""
    play.speak(play.actor, play.intent.recipients)
    halved = not hurt["unhalved"] and split_damage(Hurt.read(hurt))[0] > 1
    draft = play.draft(details.Damage(track=track, halved=halved), visibility=Visibility.PRIVATE, reason=reason)
    result = draft.run(actions.DAMAGE(hurt), uses=uses)
    effects.set_state(draft, play.actor, **_marks(track, result))
    if track == "health" and result["status"] in ("unconscious", "torpor", "dead"):
        # Whoever the GM spares is left as close to death as the track goes.
        effects.set_state(draft, play.actor, **{"torpor" if hurt["vampire"] else "unconscious": True})
        if result["status"] == "dead" and not Profile(play.actor).state.dead:
            effects.set_state(draft, play.actor, dying=True)
    play.record(draft)


@summary_of(prompts.Blow)
def blow_summary(asked: OpenPrompt) -> str:
    blow = prompts.Blow.of(asked.prompt)
    track = blow.track == "willpower" and names.SHEET["willpower"]
    return joined(_("%(damage)d damage") % {"damage": blow.damage}, names.DAMAGE_TYPES[blow.type], track)


@buttons_for(prompts.Blow)
def blow_offers(asked: OpenPrompt) -> list[Offer]:
    return [Offer(commands.Accept, primary=True)]


@plays(commands.Accept)
def accept(play: Play, command: commands.Accept) -> None:
    blow, clash = play.intent.terms(prompts.Blow), play.answering.cause
    # The verifier follows a number only if it was copied unchanged.
    uses = [] if blow.added else [use(clash, blow.path, "amount")]
    _take(play, blow.track, _hurt(play.actor, blow.track, blow.damage, blow.type), uses=uses)


@dialog(commands.Hurt)
class HurtForm(PrivateForm, ReasonForm):
    submit = _("Deal the damage")

    amount = NumberField(label=_("Damage"), min_value=1, max_value=100, required=True)
    type = forms.ChoiceField(label=_("Type of damage"), choices=list(names.DAMAGE_TYPES.items()))
    track = forms.ChoiceField(
        label=_("Track"), choices=[(track, names.SHEET[track]) for track in ("health", "willpower")]
    )
    unhalved = forms.BooleanField(label=_("Do not halve it"), required=False)
    side_by_side = [("track", "unhalved")]


@plays(commands.Hurt)
def hurt(play: Play, command: commands.Hurt) -> None:
    require_sheet(play.actor)
    if not Profile(play.actor).has_track(command.track):
        raise Refusal(_("%(name)s's sheet does not say how many boxes that track has.") % {"name": play.actor})
    blow = _hurt(play.actor, command.track, command.amount, command.type, unhalved=command.unhalved)
    _take(play, command.track, blow, reason=command.reason)
