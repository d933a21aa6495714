"""The GM asks for a trait roll."""

from django.utils.translation import gettext as _

from characters.swade import names
from characters.swade.profile import Profile
from games.models import Entry, Visibility
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, joined, with_modifier
from rolls.catalogue.offers import Offer, OpenPrompt
from rolls.engine.errors import BadCommand
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.moves.requests import request_card, request_roll
from rolls.swade import commands, details, prompts
from rolls.swade.traits import ANY_TRAIT, one_tap
from rules.text import fold


@plays(commands.AskForTrait)
def ask_for_trait(play: Play, command: commands.AskForTrait) -> None:
    labels = {id: name for id, name in own_skills_at(play).items() if id == command.trait}
    if command.trait not in (*names.TRAITS, *labels, ANY_TRAIT):
        raise BadCommand("trait", _("«%(text)s» is not a trait.") % {"text": command.trait})
    terms = prompts.TraitRequest(
        trait=command.trait,
        modifier=command.modifier,
        target=command.target,
        visibility=command.visibility or Visibility.OPEN.value,
    )
    request_roll(
        play, command, terms, details.Request(terms=terms, asked=[str(id) for id in command.asked]), labels=labels
    )


def own_skills_at(table: Table) -> dict[str, str]:
    """By id, each name once. Only the GM reads every sheet."""
    skills = [skill for character in table.cast for skill in Profile(character).sheet.custom_skills]
    return {skill.id: skill.name for skill in {fold(each.name): each for each in skills}.values()}


def _asked_for(terms: prompts.TraitRequest, request: Entry) -> str:
    if terms.trait == ANY_TRAIT:
        return with_modifier(_("a trait of your choice"), terms.modifier)
    return with_modifier(names.TRAITS.get(terms.trait) or request.words["labels"].get(terms.trait, "…"), terms.modifier)


def request_offer(asked: OpenPrompt) -> Offer:
    terms = prompts.TraitRequest.of(asked.prompt)
    label = _("Roll %(trait)s") % {"trait": _asked_for(terms, asked.cause)}
    if terms.trait == ANY_TRAIT:
        return Offer(commands.Trait, label, primary=True)
    return one_tap(commands.Trait, asked.character, label)


@draws(details.Request)
def trait_request_card(entry: Entry) -> Card:
    detail = details.Request.of(entry)
    what = joined(_asked_for(detail.terms, entry), _("against %(target)d") % {"target": detail.terms.target})
    return request_card(entry, detail.asked, detail.terms, what)
