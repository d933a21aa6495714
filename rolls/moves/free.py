"""Free dice, for any campaign: the general dialog, its plan and its correction."""

from collections.abc import Mapping
from dataclasses import replace

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.bonuses import typed_names
from characters.dice_fields import AddedField, DiceField, TargetField, take_comparison, under_field
from characters.profiles import AnyProfile
from characters.saved_rolls import ALL_DICE, SavedRoll
from games.fields import set_choices
from rolls.cards.parts import signed
from rolls.catalogue import commands, details, prompts
from rolls.dialogs.chips import Chip
from rolls.dialogs.forecast import how_often
from rolls.dialogs.forms import RollForm
from rolls.dialogs.registry import correction_form, dialog
from rolls.engine.chains import Chain
from rolls.engine.corrections import Correction, corrects
from rolls.engine.errors import BadCommand
from rolls.engine.follow_ups import inherited_detail
from rolls.engine.intent import Intent
from rolls.engine.plans import Plan
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.moves import free_cards
from rolls.moves.free_requests import last_was_under, saved_roll_asked_for
from rolls.moves.mending import CorrectionForm
from rules.base import Call
from rules.free import FREE, FreeInput, FreeResult
from rules.notation import Comparison, Expression, parse_free


def _call(dice: Expression, modifiers: Mapping[str, int]) -> Call[FreeResult]:
    """The modifiers are one last term of the sum."""
    input: FreeInput = {"expression": str(dice.plus(sum(modifiers.values())))}
    if dice.comparison:
        input["target"], input["under"] = dice.comparison
    return FREE(input)


def _compared(dice: Expression, target: int | None, under: bool) -> Expression:
    return dice if target is None else replace(dice, comparison=Comparison(target, under))


def _as_requested(intent: Intent, profile: AnyProfile, command: commands.FreeDice) -> commands.FreeDice:
    """The GM's terms stand, and the roller gives only what those leave open."""
    assert intent.prompt
    terms = intent.terms(prompts.DiceRequest)
    saved = saved_roll_asked_for(intent.prompt, profile)
    fixed: dict[str, object] = {"modifier": terms.modifier, "saved": saved.id if saved else ""}
    if saved:
        fixed |= {"expression": saved.dice, "target": saved.target, "under": saved.under}
    if terms.expression:
        fixed |= {"expression": terms.expression, "target": None}
    if terms.target is not None:
        fixed |= {"target": terms.target, "under": terms.under}
    return command.model_copy(update=fixed)


def _saved_roll(profile: AnyProfile, id: str) -> SavedRoll | None:
    return next((each for each in profile.saved_dice if each.id == id), None)


def _dice_of(command: commands.FreeDice, saved: SavedRoll | None) -> Expression:
    if command.expression:
        return _compared(parse_free(command.expression), command.target, command.under)
    if not saved:
        raise BadCommand("expression", _("Write the dice to roll, such as 1d20."))
    return saved.expression


def _typed_over(dice: Expression, saved: SavedRoll) -> list[str]:
    own = saved.expression
    if dice.terms != own.terms:
        return ["dice"]
    return ["target"] if own.comparison and dice.comparison != own.comparison else []


def plan_free(table: Table, intent: Intent, command: commands.FreeDice) -> Plan[details.FreeDice, FreeResult]:
    profile = table.sheets.profile(intent.actor)
    if intent.prompt:
        command = _as_requested(intent, profile, command)
    saved = _saved_roll(profile, command.saved)
    if command.saved and not saved:
        raise BadCommand("saved", _("That roll is no longer on the sheet."))
    dice, detail = _dice_of(command, saved), details.FreeDice()
    added = {each.key: each.adds([ALL_DICE, command.saved], command.ticked) for each in profile.sources}
    modifiers = {source: value for source, value in ({"modifier": command.modifier} | added).items() if value}
    labels = typed_names(profile.sources, modifiers)
    hints = [f"{signed(modifiers[key])} {name}" for key, name in labels.items() if key not in command.ticked]
    if modifiers:
        detail.modifiers = modifiers
    if saved:
        detail.trait, labels[saved.id] = saved.id, saved.name
    if saved and not intent.prompt and (typed_over := _typed_over(dice, saved)):
        detail.typed_over = typed_over
    reason, visibility = intent.heading(command.reason, command.visibility)
    call = _call(dice, modifiers)
    return Plan(
        call=call,
        foreseen=call,
        detail=detail,
        reason=reason,
        visibility=visibility,
        labels=labels,
        hints=hints,
        odds_in_words=_odds_in_words,
    )


def _odds_in_words(shares: Mapping[str, float]) -> str:
    return _("Succeeds %(wins)s of the time") % {"wins": how_often(shares, "success")}


@plays(commands.FreeDice)
def roll_free(play: Play, command: commands.FreeDice) -> None:
    draft = play.roll(plan_free(play, play.intent, command))
    play.record(draft)


@dialog(commands.FreeDice, plan=plan_free)
class FreeForm(RollForm):
    sources = ("saved",)
    side_by_side = [("expression", "modifier"), ("target", "under")]
    field_order = ["saved", "reason"]

    saved = forms.ChoiceField(label=_("Saved roll"), required=False)
    expression = DiceField(help_text="1d20+5 · 1d100 · 4d6kh3 · 2d6! · 4dF · 7d10>=6")
    modifier = AddedField()
    target = TargetField()
    under = under_field()

    def prepare(self) -> None:
        super().prepare()
        profile = self.table.sheets.profile(self.actor)
        set_choices(self.fields["saved"], [("", "—"), *((each.id, each.name) for each in profile.saved_dice)])
        saved = _saved_roll(profile, self.picked("saved"))
        if not self.is_bound:
            self.initial["under"] = last_was_under(self.table)
        if self.intent.prompt:
            saved = self._fix_terms(profile)
        elif saved:
            self.suggest("saved", reason=saved.name, expression=saved.dice, target=saved.target, under=saved.under)
            self.from_the_sheet("expression")
        if self.intent.prompt or not profile.saved_dice:
            self.drop("saved")
        keys = [ALL_DICE, saved.id if saved else ""]
        tickable = [each for each in profile.sources if each.can_be_ticked(keys)]
        self.offer_chips([Chip(each.key, each.name) for each in tickable], after="under")

    def _fix_terms(self, profile: AnyProfile) -> SavedRoll | None:
        asked = _as_requested(self.intent, profile, commands.FreeDice())
        self.fix(modifier=asked.modifier or "")
        if asked.expression:
            self.fix(expression=asked.expression)
        if asked.expression or asked.target is not None:
            self.fix(target=asked.target, under=asked.under)
        return _saved_roll(profile, asked.saved)

    def check(self) -> None:
        take_comparison(self, "expression")


@correction_form(details.FreeDice)
class FreeCorrection(CorrectionForm):
    side_by_side = [("difficulty", "under")]

    modifier = AddedField()
    difficulty = TargetField()
    under = under_field()

    def prepare(self) -> None:
        super().prepare()
        result = self.roll.result_of(FREE)
        self.initial["modifier"] = self.roll.detail.modifiers.get("modifier", 0)
        self.initial["difficulty"], self.initial["under"] = result.get("target"), result.get("under", False)


@corrects(details.FreeDice)
def correct_free(chain: Chain, command: commands.Correct) -> Correction:
    dice = _compared(free_cards.dice_thrown(chain.standing), command.difficulty, command.under)
    detail = inherited_detail(chain.standing)
    detail.modifiers = detail.modifiers | {"modifier": command.modifier}
    return Correction(_call(dice, detail.modifiers), detail)
