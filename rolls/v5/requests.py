"""The GM asks for a pool."""

from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField
from characters.v5.profile import Profile
from games.models import Entry, Visibility
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, joined, with_modifier
from rolls.catalogue.offers import Offer, OpenPrompt
from rolls.dialogs.registry import dialog
from rolls.engine.play import Play, plays
from rolls.moves.requests import RequestForm, request_card, request_roll
from rolls.v5 import commands, details, prompts
from rolls.v5.forms.dice import PoolField, difficulty_field


@dialog(commands.AskForPool)
class PoolRequestForm(RequestForm):
    pool = PoolField(required=True, help_text=_("Wits + Awareness"))
    difficulty = difficulty_field()
    modifier = ModifierField(label=_("Modifier"))
    side_by_side = [("difficulty", "modifier")]


@plays(commands.AskForPool)
def ask_for_pool(play: Play, command: commands.AskForPool) -> None:
    terms = prompts.PoolRequest(
        difficulty=command.difficulty,
        modifier=command.modifier,
        visibility=command.visibility or Visibility.OPEN.value,
        **prompts.fields_of(command.pool),
    )
    request_roll(play, command, terms, details.Request(terms=terms, asked=[str(id) for id in command.asked]))


def _asked_for(terms: prompts.CalledPool) -> str:
    return with_modifier(terms.written(), terms.modifier).strip()


def request_offer(asked: OpenPrompt, command: type[commands.AgainstDifficulty] = commands.RollPool) -> Offer:
    terms = prompts.CalledPool.of(asked.prompt)
    ready = Profile(asked.character).has_traits if terms.traits else bool(terms.flat)
    return Offer(command, _("Roll %(trait)s") % {"trait": _asked_for(terms)}, primary=True, one_tap=ready)


@draws(details.Request)
def pool_request_card(entry: Entry) -> Card:
    detail = details.Request.of(entry)
    difficulty = detail.terms.difficulty
    what = joined(_asked_for(detail.terms), difficulty and _("difficulty %(difficulty)d") % {"difficulty": difficulty})
    return request_card(entry, detail.asked, detail.terms, what)
