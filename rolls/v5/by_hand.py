"""What the Narrator does by hand: healing, a character's state, stains and the house rules."""

from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import JsonValue

from characters import effects
from characters.fields import NumberField
from characters.models import Character
from characters.v5 import names
from characters.v5.profile import Profile
from characters.v5.sheet import MAX_BOXES, MAX_XP
from games.errors import Refusal
from games.models import Visibility
from rolls.dialogs.forms import EditingForm, PrivateForm, ReasonField, ReasonForm
from rolls.dialogs.registry import dialog
from rolls.engine.errors import BadCommand
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.moves.by_hand import StateForm, set_by_hand, state_in
from rolls.v5 import commands, details
from rolls.v5.damage import mark, require_sheet
from rolls.v5.dice import house_rules
from rules.v5.tables import MAX_HUMANITY, MAX_HUNGER

MARKS = [f"{track}_{kind}" for track in ("health", "willpower") for kind in ("superficial", "aggravated")]
NUMBERS = {
    "hunger": MAX_HUNGER,
    "humanity": MAX_HUMANITY,
    **dict.fromkeys(MARKS, MAX_BOXES),
    "stains": MAX_HUMANITY,
    "bonus": commands.MAX_BONUS,
    "frenzy_due": 30,
    "xp": MAX_XP,
}
TICKS = ("frenzied", "unconscious", "torpor", "staked", "dead")
TRACKS = [("health_superficial", "health_aggravated"), ("willpower_superficial", "willpower_aggravated")]


@dialog(commands.Heal)
class HealForm(PrivateForm):
    """It asks only about what there is to heal."""

    submit = _("Heal")
    reason = ReasonField(required=False)
    side_by_side = TRACKS

    def prepare(self) -> None:
        profile = Profile(self.actor)
        marked = {name: now for name in (*MARKS, "hunger") if (now := getattr(profile.state, name))}
        for name, now in marked.items():
            label = _("Hunger slaked") if name == "hunger" else names.STATE[name]
            self.fields[name] = NumberField(label=label, max_value=now, empty=0, help_text=_("Up to %d.") % now)
        if profile.state.frenzied:
            self.fields["calm"] = forms.BooleanField(label=_("The frenzy ends"), required=False)
        if len(self.fields) == 1:
            raise Refusal(_("%(name)s has nothing to heal.") % {"name": self.actor})
        self.notices.append(_("Write how many points go."))
        if profile.state.torpor:
            self.notices.append(_("Healing any Health ends torpor. With no aggravated damage, so does feeding."))


def has_ills(profile: Profile) -> bool:
    return any(getattr(profile.state, name) for name in (*MARKS, "hunger", "frenzied"))


@plays(commands.Heal)
def heal(play: Play, command: commands.Heal) -> None:
    state = Profile(play.actor).state
    changes: dict[str, JsonValue] = {}
    for name in (*MARKS, "hunger"):
        changes[name] = max(0, getattr(state, name) - getattr(command, name))
    if command.health_superficial or command.health_aggravated:
        changes.update(unconscious=False, torpor=False, dying=False)
    if command.hunger and not state.health_aggravated:
        # With no wound to keep them there, it was Hunger that did.
        changes["torpor"] = False
    if command.calm:
        changes["frenzied"] = False
    set_by_hand(play, command.reason, changes)


def _adjustments(table: Table, character: Character, command: commands.Adjust) -> dict[str, JsonValue]:
    changes = state_in(table, command)
    if command.freed:
        changes.update(grappled_by=None, surprised_by=None)
    if Profile(character).sheet.misfit(character.state | changes):
        raise BadCommand(None, _("A track cannot have more marks than boxes."))
    return changes


@dialog(commands.Adjust)
class AdjustForm(StateForm):
    side_by_side = [
        ("hunger", "humanity"),
        *TRACKS,
        ("stains", "bonus", "frenzy_due"),
        ("frenzied", "unconscious"),
        ("torpor", "staked"),
    ]

    def prepare(self) -> None:
        for name, limit in NUMBERS.items():
            self.fields[name] = NumberField(label=names.STATE[name], max_value=limit, empty=0)
        for name in TICKS:
            self.fields[name] = forms.BooleanField(label=names.STATE[name], required=False)
        if self.actor.state.get("grappled_by") or self.actor.state.get("surprised_by"):
            self.fields["freed"] = forms.BooleanField(label=_("No longer grappled or surprised"), required=False)
        if not Profile(self.actor).is_vampire:
            self.drop("hunger", "frenzy_due", "frenzied", "torpor", "staked")
        super().prepare()

    def try_out(self) -> None:
        assert isinstance(self.command, commands.Adjust)
        _adjustments(self.table, self.actor, self.command)


@plays(commands.Adjust)
def adjust(play: Play, command: commands.Adjust) -> None:
    set_by_hand(play, command.reason, _adjustments(play, play.actor, command))


@dialog(commands.Stain)
class StainForm(PrivateForm, ReasonForm):
    stains = NumberField(label=_("Stains"), min_value=1, max_value=MAX_HUMANITY, initial=1, empty=1)


@plays(commands.Stain)
def stain(play: Play, command: commands.Stain) -> None:
    require_sheet(play.actor)
    state = Profile(play.actor).state
    fitting = min(command.stains, max(0, MAX_HUMANITY - state.humanity - state.stains))
    overflow = mark(play.actor, "willpower", command.stains - fitting, "aggravated")
    set_by_hand(play, command.reason, {"stains": state.stains + fitting, **overflow})


@dialog(commands.SetHouseRules)
class HouseRulesForm(EditingForm):
    def prepare(self) -> None:
        for name, in_force in house_rules(self.table):
            self.fields[name] = forms.BooleanField(label=names.HOUSE_RULES[name], required=False, initial=in_force)


@plays(commands.SetHouseRules)
def set_house_rules(play: Play, command: commands.SetHouseRules) -> None:
    draft = play.draft(details.HouseRules(), by=play.narrator, visibility=Visibility.PUBLIC)
    effects.set_state(draft, play.narrator, **state_in(play, command))
    if not draft.effects:
        raise Refusal(_("Nothing has changed."))
    play.record(draft)
