"""The GM asks for free dice, or for a roll that the characters have saved."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.dice_fields import AddedField, DiceField, TargetField, take_comparison, under_field
from characters.profiles import AnyProfile
from characters.saved_rolls import SavedRoll
from characters.systems import sheet_system
from games.fields import set_choices
from games.ledger.reasons import REQUESTS
from games.models import Entry, Prompt, Visibility
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, joined, with_modifier
from rolls.catalogue import commands, details, prompts
from rolls.catalogue.offers import Offer, OpenPrompt
from rolls.dialogs.registry import dialog
from rolls.engine.errors import BadCommand
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.moves.free_cards import needing
from rolls.moves.requests import RequestForm, request_card, request_roll, rolls_for
from rules.free import FREE
from rules.notation import parse_free
from rules.text import fold

REQUESTS.add(details.DiceRequest.key())

# How far back a dialog looks for the way in which this table compares.
RECENT_ENTRIES = 200


def last_was_under(table: Table) -> bool:
    """A table that rolls under its numbers nearly always does."""
    recent = table.reader.entries().filter(seq__gt=(table.reader.seen or 0) - RECENT_ENTRIES)
    last = recent.filter(kind=details.FreeDice.key()).exclude(outcome="").order_by("-seq").first()
    return bool(last and last.result_of(FREE)["under"])


def saved_rolls_at(table: Table) -> dict[str, SavedRoll]:
    """By folded name. An NPC's are left out, since asking for one would give its name away."""
    rolls = [roll for each in table.cast if each.speaker.is_pc for roll in table.sheets.profile(each).saved_dice]
    by_name = {fold(roll.name): roll for roll in rolls}
    return {name: by_name[name] for name in sorted(by_name)}


def saved_roll_asked_for(request: Prompt, profile: AnyProfile) -> SavedRoll | None:
    """The character's own roll of that name. Copies of a sheet share their ids, even for rows that were renamed."""
    assert request.opened_by
    asked = prompts.DiceRequest.of(request).saved
    name = request.opened_by.words["labels"].get(asked)
    if not name:
        # An erasure takes the name.
        return next((each for each in profile.saved_dice if each.id == asked), None)
    return next((each for each in profile.saved_dice if fold(each.name) == fold(name)), None)


@dialog(commands.AskForDice)
class DiceRequestForm(RequestForm):
    sources = ("saved",)
    side_by_side = [("expression", "modifier"), ("target", "under")]

    saved = forms.ChoiceField(label=_("Saved roll"), required=False)
    expression = DiceField()
    modifier = AddedField()
    target = TargetField()
    under = under_field()

    def prepare(self) -> None:
        super().prepare()
        saved = saved_rolls_at(self.table)
        set_choices(
            self.fields["saved"], [("", _("None: these dice")), *((key, each.name) for key, each in saved.items())]
        )
        self.initial["under"] = last_was_under(self.table)
        if not saved:
            self.drop("saved")
        if self.picked("saved") in saved:
            self.drop("expression", "under")
            self.side_by_side = [("modifier", "target")]
            self.fields["target"].widget.attrs["placeholder"] = _("Each one's own")

    def check(self) -> None:
        take_comparison(self, "expression")


@plays(commands.AskForDice)
def ask_for_dice(play: Play, command: commands.AskForDice) -> None:
    terms = prompts.DiceRequest(modifier=command.modifier, visibility=command.visibility or Visibility.OPEN.value)
    saved, labels = saved_rolls_at(play).get(command.saved), {}
    if saved:
        terms.saved, labels[saved.id] = saved.id, saved.name
    elif command.expression:
        terms.expression = str(parse_free(command.expression))
    else:
        raise BadCommand("expression", _("Write the dice to roll, such as 1d20."))
    if command.target is not None:
        terms.target, terms.under = command.target, saved.under if saved else command.under
    detail = details.DiceRequest(terms=terms, asked=[str(id) for id in command.asked])
    request_roll(play, command, terms, detail, labels=labels)


def _asked_for(terms: prompts.DiceRequest, request: Entry) -> str:
    return with_modifier(terms.expression or request.words["labels"].get(terms.saved, "…"), terms.modifier)


@rolls_for(prompts.DiceRequest)
def dice_offer(asked: OpenPrompt) -> Offer:
    terms = prompts.DiceRequest.of(asked.prompt)
    profile = sheet_system(asked.prompt.campaign.system).profile(asked.character)
    has_the_dice = bool(terms.expression or saved_roll_asked_for(asked.prompt, profile))
    label = _("Roll %(trait)s") % {"trait": _asked_for(terms, asked.cause)}
    return Offer(commands.FreeDice, label, primary=True, one_tap=has_the_dice)


@draws(details.DiceRequest)
def dice_request_card(entry: Entry) -> Card:
    detail = details.DiceRequest.of(entry)
    terms = detail.terms
    against = "" if terms.target is None else needing(terms.target, under=terms.under)
    return request_card(entry, detail.asked, terms, joined(_asked_for(terms, entry), against))
