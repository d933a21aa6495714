"""The rouse and remorse checks, and what every control check shares."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.models import Character
from characters.v5.profile import Profile
from games.errors import Refusal
from games.ledger.draft import Draft
from games.models import Entry, Visibility
from rolls.cards.parts import Card
from rolls.dialogs.forms import MoveForm, ReasonField
from rolls.engine.play import Play
from rolls.registry import KINDS, Fitness, Kind, move
from rolls.v5 import cards
from rules.v5.tables import MAX_HUNGER

HUNGER_FRENZY = 4


def require_vampire(play: Play) -> Profile:
    profile = Profile(play.actor)
    if not profile.is_vampire:
        raise Refusal(_("Only a vampire makes that check."))
    return profile


def begin_check(play: Play, by: Character, kind: str, *, reason: str = "", root: Entry | None = None) -> Draft:
    # An NPC's checks would tell the table its Hunger, Willpower and Humanity.
    hidden = not by.speaker.is_pc or (root and root.visibility in (Visibility.PRIVATE, Visibility.BLIND))
    visibility = Visibility.PRIVATE if hidden else Visibility.OPEN
    return play.draft(kind, by=by, visibility=visibility, is_roll=True, reason=reason, root=root)


class RouseForm(MoveForm):
    submit = _("Roll")

    reason = ReasonField(required=False)
    two_dice = forms.BooleanField(label=_("Two dice"), required=False, help_text=_("Where Blood Potency allows it."))

    def declared(self) -> tuple[str, dict[str, object]]:
        return "v5.rouse", {"two_dice": self.cleaned_data["two_dice"]}


@move("v5.rouse", _("Rouse check"), form=RouseForm, needs=Fitness.ABLE)
def rouse(play: Play, form: RouseForm) -> None:
    # At Hunger 5 it can only be forced, which is the GM's doing.
    if require_vampire(play).hunger == MAX_HUNGER and not play.reader.is_gm:
        raise Refusal(_("Nobody may choose to rouse the blood at Hunger 5."))
    roll_rouse(play, play.actor, **form.cleaned_data)


def roll_rouse(
    play: Play, by: Character, *, reason: str = "", two_dice: bool = False, paying_for: Entry | None = None
) -> None:
    draft = begin_check(play, by, "v5.rouse", reason=reason, root=paying_for)
    result = draft.run("v5.rouse", {"hunger": Profile(by).hunger, "two_dice": two_dice})
    changes = {"hunger": result["hunger"]} | ({"frenzy_due": HUNGER_FRENZY} if result["frenzy_test"] else {})
    if paying_for:
        play.pay(draft, by, **changes)
    else:
        effects.set_state(draft, by, **changes)
    play.record(draft)


def _rouse_card(entry: Entry) -> Card:
    result = entry.result
    if result["frenzy_test"]:
        return cards.check_card(entry, _("Hunger can rise no further: a frenzy check is due"))
    return cards.check_card(entry, _("Hunger holds") if result["passed"] else _("Hunger rises to %(hunger)d") % result)


@move("v5.remorse", _("Remorse check"), needs=Fitness.DOWN)
def remorse(play: Play) -> None:
    state = Profile(play.actor).state
    if not state.stains:
        raise Refusal(_("%(name)s has no stains.") % {"name": play.actor})
    draft = begin_check(play, play.actor, "v5.remorse")
    result = draft.run("v5.remorse", {"humanity": state.humanity, "stains": state.stains})
    effects.set_state(draft, play.actor, humanity=result["humanity"], stains=result["stains"])
    play.record(draft)


def _remorse_card(entry: Entry) -> Card:
    verdict = _("Humanity holds") if entry.result["passed"] else _("Humanity falls to %(humanity)d") % entry.result
    return cards.check_card(entry, verdict)


KINDS["v5.rouse"] = Kind(_("Rouse check"), _rouse_card)
KINDS["v5.remorse"] = Kind(_("Remorse check"), _remorse_card)
