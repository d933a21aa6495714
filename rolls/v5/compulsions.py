"""The compulsion that follows a bestial failure, chosen or rolled."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.conditions import Condition
from characters.models import Character
from characters.v5.compulsions import COMPULSIONS
from characters.v5.profile import Profile
from games.ledger.draft import Draft
from games.models import Entry, Visibility
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, Face, Line
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for
from rolls.dialogs.forms import MoveForm
from rolls.dialogs.registry import dialog
from rolls.engine import conditions
from rolls.engine.errors import BadCommand
from rolls.engine.play import Play, plays
from rolls.v5 import commands, details, prompts
from rules.free import FREE
from rules.v5.tables import COMPULSION_BY_FACE

PENALTY = _("−2 to whatever does not serve it: tick it when you roll.")


def ask_about_compulsion(play: Play, draft: Draft, roller: Character, outcome: str) -> None:
    """Only of player characters: the GM gives an NPC the condition by hand, if it matters."""
    if outcome != "bestial_failure" or not (roller.speaker.is_pc and Profile(roller).is_vampire):
        return
    # The whole scene sees a player's prompt, which would tell it how a hidden roll went.
    in_the_open = draft.visibility == Visibility.OPEN and draft.post is not None and draft.post.to_everyone
    play.ask(prompts.Compulsion(), roller, for_gm=not in_the_open)


@buttons_for(prompts.Compulsion)
def compulsion_offers(asked: OpenPrompt) -> list[Offer]:
    rolled = Offer(commands.TakeCompulsion, _("Roll a compulsion"), primary=True, one_tap=True)
    return [rolled, Offer(commands.TakeCompulsion)]


@dialog(commands.TakeCompulsion)
class CompulsionForm(MoveForm):
    compulsion = forms.ChoiceField(
        label=_("Compulsion"),
        required=False,
        choices=[(key, each.name) for key, each in COMPULSIONS.items()],
        help_text=PENALTY,
    )


@plays(commands.TakeCompulsion)
def take_compulsion(play: Play, command: commands.TakeCompulsion) -> None:
    key = command.compulsion
    if key and key not in COMPULSIONS:
        raise BadCommand("compulsion", _("Choose a compulsion"))
    detail = details.Compelled(compulsion=key)
    draft = play.draft(detail, is_roll=not key)
    if not key:
        face = draft.run(FREE({"expression": "1d10"}))["total"]
        key = COMPULSION_BY_FACE[face - 1]
        draft.detail = draft.detail.model_copy(update={"compulsion": key})
    # The Beast wants one thing at a time.
    conditions.take(draft, play.actor, COMPULSIONS)
    conditions.give(play, draft, play.actor, Condition(key=key, until=COMPULSIONS[key].until))
    play.record(draft)


@draws(details.Compelled)
def compulsion_card(entry: Entry) -> Card:
    name = COMPULSIONS[details.Compelled.of(entry).compulsion].name
    card = Card(verdict=name, tone="dire", remarks=[PENALTY], gist=_("The Beast"))
    if entry.steps:
        card.lines.append(Line("", [[Face(entry.result_of(FREE)["total"], style="d10")]]))
    return card
