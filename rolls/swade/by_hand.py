"""What the GM does to a character by hand: damage, healing, and setting the state."""

from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import JsonValue

from characters.fields import NumberField
from characters.models import Character
from characters.rule_errors import explain
from characters.swade import names
from characters.swade.fields import DamageField, ToughnessField
from characters.swade.notation import toughness_text
from characters.swade.profile import Profile
from characters.swade.sheet import MAX_ADVANCES, MAX_BENNIES, MAX_FATIGUE, MAX_WOUNDS, Injury
from games.errors import Refusal
from games.fields import set_choices
from games.models import Visibility
from rolls.dialogs.forms import PrivateForm, ReasonField, ReasonForm
from rolls.dialogs.registry import dialog
from rolls.engine.errors import BadCommand
from rolls.engine.intent import Intent
from rolls.engine.plans import Plan
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.moves.by_hand import StateForm, set_by_hand, state_in
from rolls.swade import commands, details
from rules.errors import RuleError
from rules.notation import parse_damage
from rules.swade import actions
from rules.swade.shapes import DamageResult


def _require_a_character(victim: Character) -> None:
    if victim.speaker.is_narrator:
        raise Refusal(_("Pick a character first."))


def plan_hurt(table: Table, intent: Intent, command: commands.Hurt) -> Plan[details.Damage, DamageResult]:
    victim = intent.actor
    _require_a_character(victim)
    damage = parse_damage(command.damage)
    if damage.strength:
        raise BadCommand("damage", explain(RuleError("strength_needs_sheet")))
    toughness, armor = command.toughness
    call = actions.DAMAGE({"damage": command.damage, "toughness": toughness, "armor": armor, "ap": command.ap})
    return Plan(
        call=call,
        foreseen=call if damage.dice else None,
        detail=details.Damage(targets=[str(victim.pk)]),
        reason=command.reason,
        visibility=Visibility.BLIND if victim.secret_defences else Visibility.OPEN,
        named=[victim.speaker],
    )


@plays(commands.Hurt)
def hurt(play: Play, command: commands.Hurt) -> None:
    draft = play.roll(plan_hurt(play, play.intent, command), by=play.narrator)
    play.record(draft)


@dialog(commands.Hurt, plan=plan_hurt)
class HurtForm(ReasonForm):
    submit = _("Roll")

    damage = DamageField(label=_("Damage"), required=True, help_text=_("Dice or a number: 2d6+1, or 9."))
    toughness = ToughnessField(label=_("Toughness"), required=True)
    ap = NumberField(label=_("AP"), max_value=50, empty=0)
    side_by_side = [("toughness", "ap")]

    def prepare(self) -> None:
        _require_a_character(self.actor)
        profile = Profile(self.actor)
        self.initial["toughness"] = toughness_text(profile.toughness(), profile.armor())
        if profile.toughness():
            self.from_the_sheet("toughness")


@plays(commands.Heal)
def heal(play: Play, command: commands.Heal) -> None:
    state = Profile(play.actor).state
    wounds, ended = max(0, state.wounds - command.healed), []
    if command.day or not wounds:
        ended.append("one_day")
    if not wounds:
        ended.append("until_healed")
    changes: dict[str, JsonValue] = {
        "wounds": wounds,
        "injuries": [each.model_dump() for each in state.injuries if each.until not in ended],
    }
    if command.healed:
        changes.update(incapacitated=False, owes_vigor=False, bleeding=False, dying=False)
    set_by_hand(play, command.reason, changes)


@dialog(commands.Heal)
class HealForm(PrivateForm):
    submit = _("Heal")
    sources = ("day",)

    reason = ReasonField(required=False)
    healed = NumberField(label=_("Wounds healed"), max_value=MAX_WOUNDS, empty=0)
    day = forms.BooleanField(label=_("24 hours have passed"), required=False)

    def prepare(self) -> None:
        self.suggest("day", healed=0 if self.picked("day") else 1)


def _injuries(character: Character) -> dict[str, Injury]:
    """By what each is and not by its place in the list, which may have changed since a dialog opened."""
    injuries = Profile(character).state.injuries
    return {f"{each.injury}.{each.until}.{injuries[:index].count(each)}": each for index, each in enumerate(injuries)}


@plays(commands.Adjust)
def adjust(play: Play, command: commands.Adjust) -> None:
    injuries = [each for key, each in _injuries(play.actor).items() if key not in command.cured]
    if command.injury:
        injuries.append(Injury(injury=command.injury, until=command.until or "permanent"))
    changes = state_in(play, command)
    changes["injuries"] = [each.model_dump() for each in injuries]
    set_by_hand(play, command.reason, changes)


@dialog(commands.Adjust)
class AdjustForm(StateForm):
    wounds = NumberField(label=names.STATE["wounds"], max_value=MAX_WOUNDS, empty=0)
    fatigue = NumberField(label=names.STATE["fatigue"], max_value=MAX_FATIGUE, empty=0)
    bennies = NumberField(label=names.STATE["bennies"], max_value=MAX_BENNIES, empty=0)
    power_spent = NumberField(label=names.STATE["power_spent"], max_value=999, empty=0)
    advances = NumberField(label=names.STATE["advances"], max_value=MAX_ADVANCES, empty=0)
    shaken = forms.BooleanField(label=names.STATE["shaken"], required=False)
    incapacitated = forms.BooleanField(label=names.STATE["incapacitated"], required=False)
    owes_vigor = forms.BooleanField(label=names.STATE["owes_vigor"], required=False)
    bleeding = forms.BooleanField(label=names.STATE["bleeding"], required=False)
    dead = forms.BooleanField(label=names.STATE["dead"], required=False)
    cured = forms.MultipleChoiceField(label=_("Remove injuries"), required=False, widget=forms.CheckboxSelectMultiple)
    injury = forms.ChoiceField(label=_("Add an injury"), required=False, choices=[("", "—"), *names.INJURIES.items()])
    until = forms.ChoiceField(label=_("It lasts"), required=False, choices=list(names.DURATIONS.items()))
    side_by_side = [
        ("wounds", "fatigue"),
        ("bennies", "power_spent", "advances"),
        ("shaken", "incapacitated"),
        ("bleeding", "dead"),
    ]

    def prepare(self) -> None:
        if self.actor.speaker.is_narrator:
            self.drop(*self.fields.keys() - {"reason", "bennies"})
        elif injuries := _injuries(self.actor):
            set_choices(self.fields["cured"], [(key, names.INJURIES[each.injury]) for key, each in injuries.items()])
        else:
            self.drop("cured")
        super().prepare()
