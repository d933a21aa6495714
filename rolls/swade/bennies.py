"""Bennies: how they are paid, given, and spent on anything but a reroll or a soak."""

from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.fields import NumberField
from characters.models import Character
from characters.swade.profile import Profile
from games.errors import Refusal
from games.fields import SpeakersField
from games.ledger.draft import Draft
from games.models import Speaker, Visibility
from games.services.posting import Recipients
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for, summary_of
from rolls.dialogs.forms import MoveForm, ReasonField, ReasonForm
from rolls.dialogs.registry import dialog
from rolls.engine.errors import BadCommand
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.swade import commands, details, prompts

POWER_PER_BENNY = 5


def bennies_of(character: Character) -> int:
    return Profile(character).state.bennies


def purse_of(table: Table, character: Character) -> Character | None:
    """Who would pay: the character or, for an NPC with none, the GM's pool."""
    if bennies_of(character):
        return character
    if not character.speaker.is_pc and bennies_of(table.narrator):
        return table.narrator
    return None


def can_pay(asked: OpenPrompt) -> bool:
    """As `purse_of`, for a prompt's buttons, which are drawn with no table at hand."""
    if bennies_of(asked.character):
        return True
    pool = asked.prompt.campaign.speakers.filter(kind=Speaker.Kind.NARRATOR, shown__has_key="bennies")
    return not asked.character.speaker.is_pc and pool.exists()


def _require_purse(table: Table, character: Character) -> Character:
    purse = purse_of(table, character)
    if not purse:
        raise Refusal(_("%(name)s has no bennies left.") % {"name": character})
    return purse


def pay_benny(play: Play, draft: Draft, character: Character) -> None:
    purse = _require_purse(play, character)
    play.pay(draft, purse, bennies=bennies_of(purse) - 1)


def give_bennies(draft: Draft, character: Character, count: int) -> None:
    effects.set_state(draft, character, bennies=bennies_of(character) + count)


@dialog(commands.StartSession)
class SessionForm(MoveForm):
    submit = _("Start")
    reason = ReasonField(label=_("Title"), required=False)

    def prepare(self) -> None:
        self.notices.append(
            _("Every player character has 3 bennies again, each Wild Card NPC 2, and you one per player character.")
        )


@plays(commands.StartSession)
def start_session(play: Play, command: commands.StartSession) -> None:
    speakers = play.campaign.speakers.filter(retired=False).exclude(kind=Speaker.Kind.NARRATOR).order_by("name")
    living = [character for character in play.characters(list(speakers)) if not Profile(character).state.dead]
    players = [character for character in living if character.speaker.is_pc]
    play.speak(play.narrator, Recipients())
    draft = play.draft(details.Session(), by=play.narrator, reason=command.reason)
    for character in players:
        effects.set_state(draft, character, bennies=Profile(character).session_bennies)
    effects.set_state(draft, play.narrator, bennies=len(players))
    entry = play.record(draft)
    # Apart, since the players may not have met these NPCs.
    draft = play.draft(details.Session(), by=play.narrator, visibility=Visibility.PRIVATE, root=entry)
    for character in living:
        bennies = Profile(character).session_bennies
        if bennies and not character.speaker.is_pc:
            effects.set_state(draft, character, bennies=bennies)
    if draft.effects:
        play.record(draft)


def _receivers(table: Table) -> list[Speaker]:
    return [*table.scene_view.cast, table.scene_view.narrator]


@dialog(commands.Award)
class AwardForm(ReasonForm):
    submit = _("Give")

    receivers = SpeakersField(label=_("To whom"))
    count = NumberField(label=_("How many"), min_value=1, max_value=10, initial=1, empty=1)

    def prepare(self) -> None:
        self.offer_characters("receivers", _receivers(self.table))


@plays(commands.Award)
def award(play: Play, command: commands.Award) -> None:
    draft = play.draft(details.Award(), by=play.narrator, reason=command.reason)
    for character in play.chosen(command.receivers, _receivers(play), "receivers"):
        give_bennies(draft, character, command.count)
    play.record(draft)


@plays(commands.Shrug)
def shrug_off(play: Play, command: commands.Shrug) -> None:
    if not Profile(play.actor).state.shaken:
        raise Refusal(_("%(name)s is not shaken.") % {"name": play.actor})
    draft = play.draft(details.Shrug())
    pay_benny(play, draft, play.actor)
    effects.set_state(draft, play.actor, shaken=False)
    play.record(draft)


def _require_power(character: Character, points: int) -> None:
    left = Profile(character).power_points
    if points > left:
        raise BadCommand("points", _("Power Points left: %(left)d.") % {"left": left})


@dialog(commands.SpendPower)
class PowerForm(ReasonForm):
    submit = _("Spend")
    points = NumberField(label=_("Power Points"), min_value=1, max_value=999, required=True)

    def try_out(self) -> None:
        _require_power(self.actor, self.cleaned_data["points"])


@plays(commands.SpendPower)
def spend_power(play: Play, command: commands.SpendPower) -> None:
    _require_power(play.actor, command.points)
    draft = play.draft(details.Power(), reason=command.reason)
    play.pay(draft, play.actor, power_spent=Profile(play.actor).state.power_spent + command.points)
    play.record(draft)


@plays(commands.Recharge)
def recharge(play: Play, command: commands.Recharge) -> None:
    profile = Profile(play.actor)
    if not (profile.sheet.power_points and profile.state.power_spent):
        raise Refusal(_("%(name)s has no Power Points to regain.") % {"name": play.actor})
    draft = play.draft(details.Recharge())
    pay_benny(play, draft, play.actor)
    effects.set_state(draft, play.actor, power_spent=max(0, profile.state.power_spent - POWER_PER_BENNY))
    play.record(draft)


@dialog(commands.Sway)
class SwayForm(MoveForm):
    submit = _("Ask")
    reason = ReasonField(label=_("What you would like"), help_text=_("The benny is spent only if the GM grants it."))


@plays(commands.Sway)
def ask_to_sway(play: Play, command: commands.Sway) -> None:
    _require_purse(play, play.actor)
    draft = play.draft(details.Sway(), reason=command.reason)
    play.ask(prompts.Sway(), play.actor, for_gm=True)
    play.record(draft)


@summary_of(prompts.Sway)
def wish(asked: OpenPrompt) -> str:
    return asked.prompt.reason


@buttons_for(prompts.Sway)
def sway_offers(asked: OpenPrompt) -> list[Offer]:
    if can_pay(asked):
        return [Offer(commands.Grant, primary=True), Offer(commands.Deny)]
    return [Offer(commands.Deny)]


@plays(commands.Grant)
def grant(play: Play, command: commands.Grant) -> None:
    play.speak(play.narrator, play.intent.recipients)
    draft = play.draft(details.Grant())
    pay_benny(play, draft, play.actor)
    play.record(draft)


@plays(commands.Deny)
def deny(play: Play, command: commands.Deny) -> None:
    play.speak(play.narrator, play.intent.recipients)
    play.announce(details.Deny())
