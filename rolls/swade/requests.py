"""The GM asks for a trait roll."""

from django.utils.translation import gettext as _

from characters.swade import names
from games.models import Entry, Visibility
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, joined, with_modifier
from rolls.catalogue.offers import Offer, OpenPrompt
from rolls.engine.errors import BadCommand
from rolls.engine.play import Play, plays
from rolls.moves.requests import request_card, request_roll
from rolls.swade import commands, details, prompts
from rolls.swade.traits import one_tap


@plays(commands.AskForTrait)
def ask_for_trait(play: Play, command: commands.AskForTrait) -> None:
    if command.trait not in names.TRAITS:
        raise BadCommand("trait", _("«%(text)s» is not a trait.") % {"text": command.trait})
    terms = prompts.TraitRequest(
        trait=command.trait,
        modifier=command.modifier,
        target=command.target,
        visibility=command.visibility or Visibility.OPEN.value,
    )
    request_roll(play, command, terms, details.Request(terms=terms, asked=[str(id) for id in command.asked]))


def _asked_for(terms: prompts.TraitRequest) -> str:
    return with_modifier(names.TRAITS[terms.trait], terms.modifier)


def request_offer(asked: OpenPrompt) -> Offer:
    label = _("Roll %(trait)s") % {"trait": _asked_for(prompts.TraitRequest.of(asked.prompt))}
    return one_tap(commands.Trait, asked.character, label)


@draws(details.Request)
def trait_request_card(entry: Entry) -> Card:
    detail = details.Request.of(entry)
    what = joined(_asked_for(detail.terms), _("against %(target)d") % {"target": detail.terms.target})
    return request_card(entry, detail.asked, detail.terms, what)
