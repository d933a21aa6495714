"""A blind roll only proposes its effects. The GM applies them, or offers the roller a reroll."""

from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import Entry
from rolls.cards.drawing import card_of, draws
from rolls.cards.parts import Card
from rolls.catalogue import commands, details, prompts
from rolls.catalogue.base import KINDS
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for, summary_of
from rolls.engine.follow_ups import NOT_REPEATABLE, follow_up
from rolls.engine.play import SETTLERS, Play, Roll, plays
from rolls.engine.systems import SYSTEMS


@summary_of(prompts.Blind)
def verdict(asked: OpenPrompt) -> str:
    asked.cause.campaign = asked.prompt.campaign
    card = card_of(asked.cause)
    return f"{card.title}: {card.verdict}"


def _reroll(asked: OpenPrompt) -> Offer | None:
    return SYSTEMS[asked.prompt.campaign.system].blind_reroll(asked)


@buttons_for(prompts.Blind)
def blind_offers(asked: OpenPrompt) -> list[Offer]:
    offers = [Offer(commands.Apply, _("Apply the roll"), primary=True)]
    if _reroll(asked):
        offers.append(Offer(commands.OfferReroll))
    return offers


@plays(commands.Apply)
def apply(play: Play, command: commands.Apply) -> None:
    chain = play.intent.chain
    roll = chain.standing
    draft = follow_up(play, chain, details.Applied(applies=roll.seq, consequence=True), speaker=play.narrator)
    if roll.kind in SETTLERS:
        SETTLERS[roll.kind](play, draft, Roll(play.actor, roll.steps[0], KINDS[roll.kind].of(roll)))
    play.record(draft)


@draws(details.Applied)
def applied_card(entry: Entry) -> Card:
    return Card(remarks=[_("The blind roll no. %(seq)d takes effect.") % {"seq": details.Applied.of(entry).applies}])


@plays(commands.OfferReroll)
def offer_reroll(play: Play, command: commands.OfferReroll) -> None:
    if not _reroll(play.answering):
        raise Refusal(NOT_REPEATABLE)
    play.ask(prompts.SecondChance(), play.actor, opened_by=play.intent.chain.standing)


@buttons_for(prompts.SecondChance)
def second_chance_offers(asked: OpenPrompt) -> list[Offer]:
    return [offer for offer in (_reroll(asked), Offer(commands.DeclineReroll)) if offer]


@plays(commands.DeclineReroll)
def decline(play: Play, command: commands.DeclineReroll) -> None:
    play.ask(prompts.Blind(), play.actor, for_gm=True, opened_by=play.intent.chain.standing)
