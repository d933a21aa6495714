"""Bennies: how they are paid, given, and spent on anything but a reroll or a soak."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.fields import NumberField
from characters.models import Character
from characters.swade.profile import Profile
from games.errors import Refusal
from games.fields import SpeakersField, set_speakers
from games.ledger.draft import Draft
from games.models import Speaker, Visibility
from games.services.posting import Recipients
from rolls.dialogs.forms import MoveForm, ReasonField, ReasonForm
from rolls.engine.play import Play
from rolls.engine.table import Table
from rolls.registry import KINDS, Asked, Fitness, Kind, Offer, move, prompt

POWER_PER_BENNY = 5


def bennies_of(character: Character) -> int:
    return character.state.get("bennies", 0)


def purse_of(table: Table, character: Character) -> Character | None:
    """Who would pay: the character or, for an NPC with none, the GM's pool."""
    purses = [character] if character.speaker.is_pc else [character, table.narrator]
    return next((purse for purse in purses if bennies_of(purse)), None)


def can_pay(asked: Asked) -> bool:
    """As `purse_of`, for a prompt's buttons, which are drawn with no table at hand."""
    pool = asked.prompt.campaign.speakers.filter(kind=Speaker.Kind.NARRATOR, shown__has_key="bennies")
    return bool(bennies_of(asked.character)) or (not asked.character.speaker.is_pc and pool.exists())


def _require_purse(table: Table, character: Character) -> Character:
    if not (purse := purse_of(table, character)):
        raise Refusal(_("%(name)s has no bennies left.") % {"name": character})
    return purse


def pay_benny(play: Play, draft: Draft, character: Character) -> None:
    purse = _require_purse(play, character)
    play.pay(draft, purse, bennies=bennies_of(purse) - 1)


def give_bennies(draft: Draft, character: Character, count: int) -> None:
    effects.set_state(draft, character, bennies=bennies_of(character) + count)


class SessionForm(MoveForm):
    submit = _("Start")

    reason = ReasonField(label=_("Title"), required=False)

    def prepare(self) -> None:
        self.notices.append(
            _("Every player character has 3 bennies again, each Wild Card NPC 2, and you one per player character.")
        )


@move("swade.session", _("Start a session"), form=SessionForm, gm_only=True)
def start_session(play: Play, form: SessionForm) -> None:
    speakers = play.campaign.speakers.filter(retired=False).exclude(kind=Speaker.Kind.NARRATOR).order_by("name")
    living = [character for character in play.characters(list(speakers)) if not character.state.get("dead")]
    players = [character for character in living if character.speaker.is_pc]
    play.speak(play.narrator, Recipients())
    draft = play.draft("swade.session", by=play.narrator, reason=form.cleaned_data["reason"])
    for character in players:
        effects.set_state(draft, character, bennies=Profile(character).session_bennies)
    effects.set_state(draft, play.narrator, bennies=len(players))
    entry = play.record(draft)
    # Apart, since the players may not have met these NPCs.
    draft = play.draft("swade.session", by=play.narrator, visibility=Visibility.PRIVATE, root=entry)
    for character in living:
        if not character.speaker.is_pc and (bennies := Profile(character).session_bennies):
            effects.set_state(draft, character, bennies=bennies)
    if draft.effects:
        play.record(draft)


class AwardForm(ReasonForm):
    submit = _("Give")

    receivers = SpeakersField(label=_("To whom"))
    count = NumberField(label=_("How many"), min_value=1, max_value=10, initial=1, empty=1)

    def prepare(self) -> None:
        set_speakers(self.fields["receivers"], [*self.table.scene_view.cast, self.table.scene_view.narrator])


@move("swade.award", _("Give bennies"), form=AwardForm, gm_only=True)
def award(play: Play, form: AwardForm) -> None:
    draft = play.draft("swade.award", by=play.narrator, reason=form.cleaned_data["reason"])
    for speaker in form.cleaned_data["receivers"]:
        give_bennies(draft, play.character(speaker.id), form.cleaned_data["count"])
    play.record(draft)


@move("swade.shrug", _("Stop being shaken · 1 benny"), needs=Fitness.ABLE)
def shrug_off(play: Play) -> None:
    if not play.actor.state.get("shaken"):
        raise Refusal(_("%(name)s is not shaken.") % {"name": play.actor})
    draft = play.draft("swade.shrug")
    pay_benny(play, draft, play.actor)
    effects.set_state(draft, play.actor, shaken=False)
    play.record(draft)


class PowerForm(ReasonForm):
    submit = _("Spend")

    points = NumberField(label=_("Power Points"), min_value=1, max_value=999, required=True)

    def clean_points(self) -> int:
        if self.cleaned_data["points"] > (left := Profile(self.actor).power_points):
            raise forms.ValidationError(_("Power Points left: %(left)d.") % {"left": left})
        return self.cleaned_data["points"]


@move("swade.power", _("Spend Power Points"), form=PowerForm, needs=Fitness.ABLE)
def spend_power(play: Play, form: PowerForm) -> None:
    draft = play.draft("swade.power", reason=form.cleaned_data["reason"])
    play.pay(draft, play.actor, power_spent=Profile(play.actor).state.power_spent + form.cleaned_data["points"])
    play.record(draft)


@move("swade.recharge", _("Regain 5 Power Points · 1 benny"), needs=Fitness.DOWN)
def recharge(play: Play) -> None:
    profile = Profile(play.actor)
    if not (profile.sheet.power_points and profile.state.power_spent):
        raise Refusal(_("%(name)s has no Power Points to regain.") % {"name": play.actor})
    draft = play.draft("swade.recharge")
    pay_benny(play, draft, play.actor)
    effects.set_state(draft, play.actor, power_spent=max(0, profile.state.power_spent - POWER_PER_BENNY))
    play.record(draft)


class SwayForm(MoveForm):
    submit = _("Ask")

    reason = ReasonField(label=_("What you would like"), help_text=_("The benny is spent only if the GM grants it."))


@move("swade.sway", _("Sway the story · 1 benny"), form=SwayForm, needs=Fitness.DOWN)
def ask_to_sway(play: Play, form: SwayForm) -> None:
    _require_purse(play, play.actor)
    draft = play.draft("swade.sway", reason=form.cleaned_data["reason"])
    play.ask("swade.sway", play.actor, for_gm=True)
    play.record(draft)


@prompt("swade.sway", _("%(name)s offers a benny to sway the story"), detail=lambda asked: asked.reason, dismissal="")
def sway_offers(asked: Asked) -> list[Offer]:
    return [*([Offer("swade.grant", primary=True)] if can_pay(asked) else []), Offer("swade.deny")]


@move("swade.grant", _("Grant it"), answers=("swade.sway",), gm_only=True)
def grant(play: Play) -> None:
    play.speak(play.narrator, play.intent.recipients)
    draft = play.draft("swade.grant")
    pay_benny(play, draft, play.actor)
    play.record(draft)


@move("swade.deny", _("Not this time"), answers=("swade.sway",), gm_only=True)
def deny(play: Play) -> None:
    play.speak(play.narrator, play.intent.recipients)
    play.record(play.draft("swade.deny"))


# Undoing it in the open would name the NPCs that were given bennies in private.
KINDS["swade.session"] = Kind(_("A new session begins"), voidable=False, renews=("bennies",))
KINDS["swade.award"] = Kind(_("Bennies awarded"), is_gift=True)
KINDS["swade.shrug"] = Kind(_("Shakes it off with a benny"))
KINDS["swade.power"] = Kind(_("Power Points spent"))
KINDS["swade.recharge"] = Kind(_("Power Points regained"))
KINDS["swade.sway"] = Kind(_("Offers a benny to sway the story"))
KINDS["swade.grant"] = Kind(_("The GM lets the story be swayed"))
KINDS["swade.deny"] = Kind(_("The GM does not take the benny"))
