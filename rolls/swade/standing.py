"""A roll that a benny could still change holds up what follows from it, until its roller lets it stand."""

from django.db.models import Q

from characters.swade.profile import Profile
from games.ledger.shapes import Automatic
from games.models import Entry, Prompt, Visibility
from rolls.cards.drawing import card_of
from rolls.cards.parts import joined
from rolls.catalogue.base import Fitness
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for, summary_of, with_params
from rolls.engine import window
from rolls.engine.chains import Chain
from rolls.engine.play import AFTER_MOVES, Play, plays
from rolls.engine.table import Table
from rolls.swade import commands, details, prompts
from rolls.swade.bennies import purse_of
from rolls.swade.rerolls import damage_reroll_offers, is_worth_rerolling, reroll_offer

# The rolls that a character makes to save themselves, which standing orders speak of.
SAVING_ROLLS = (details.Soak, details.Incapacitation, details.Bleed, details.Evade, details.Resist)
OTHER_ROLLS = (details.FirstAid, details.Countdown, details.Throw, details.HotPotato, details.Effort, details.Rally)


def is_saving_roll(roll: Entry) -> bool:
    return any(kind.is_kind_of(roll) for kind in SAVING_ROLLS)


def _is_other_roll(roll: Entry) -> bool:
    return any(kind.is_kind_of(roll) for kind in OTHER_ROLLS)


def rerolls_of(chain: Chain) -> list[Offer]:
    offers = [reroll_offer(chain)] if is_worth_rerolling(chain) else []
    return offers + damage_reroll_offers(chain)


def _is_in_doubt(table: Table, chain: Chain) -> bool:
    """Whether its roller may want another go at it."""
    roll = chain.standing
    if details.Deliberate.is_kind_of(roll):
        on_miss = details.Deliberate.of(roll).on_miss
        was_rerolled = any("repeats" in entry.data for entry in chain.entries)
        return not on_miss or (on_miss == "reroll" and roll.outcome == "failure" and not was_rerolled)
    if details.Soak.is_kind_of(roll) and Profile(table.character(roll.speaker_id)).state.incapacitated:
        return True
    if is_saving_roll(roll) or _is_other_roll(roll):
        return roll.outcome == "failure"
    return details.Blast.is_kind_of(roll)


def _may_be_changed(play: Play, chain: Chain) -> bool:
    roller = play.character(chain.root.speaker_id)
    if chain.root.visibility == Visibility.BLIND or play.system.fitness(roller) == Fitness.DEAD:
        return False
    if not (_is_in_doubt(play, chain) and purse_of(play, roller) and rerolls_of(chain)):
        return False
    return window.is_open(play.scene, chain)


def _holds_something_up(play: Play, chain: Chain) -> bool:
    """Otherwise the buttons beneath the roll are enough, and nobody need be asked."""
    root = chain.root
    if play.automatic or play.combatant(play.character(root.speaker_id)):
        return True
    if details.Deliberate.is_kind_of(root) and details.Deliberate.of(root).on_miss:
        return True
    if details.Effort.is_kind_of(root):
        return True
    waiting = play.scene.prompts.filter(closed_at=None)
    return (
        details.Choice.is_kind_of(root)
        or waiting.filter(Q(opened_by__in=chain.entries) | Q(speaker=root.speaker_id)).exists()
    )


def ask_to_stand(play: Play) -> None:
    asked = set()
    waiting = play.campaign.prompts.filter(scene=play.scene, kind=prompts.Stand.key(), closed_at=None)
    for prompt in waiting.select_related("opened_by"):
        assert prompt.opened_by
        if _may_be_changed(play, Chain.of(prompt.opened_by)):
            asked.add(prompt.opened_by.chain_id)
        else:
            play.close(Prompt.objects.filter(pk=prompt.pk))
    for roll in play.entries:
        # The cautious answer spends nothing, and a plain trait roll holds nothing up.
        if not roll.is_roll or roll.chain_id in asked or roll.detail.automatic is Automatic.OVERDUE:
            continue
        if not any(kind.is_kind_of(roll) for kind in (details.Deliberate, details.Blast, *SAVING_ROLLS, *OTHER_ROLLS)):
            continue
        chain = play.chain_of(roll)
        if _may_be_changed(play, chain) and _holds_something_up(play, chain):
            play.ask(prompts.Stand(), play.character(roll.speaker_id), opened_by=roll)


AFTER_MOVES.add("swade", ask_to_stand)


@summary_of(prompts.Stand)
def result_so_far(asked: OpenPrompt) -> str:
    roll = Chain.of(asked.cause).standing
    roll.campaign = asked.prompt.campaign
    card = card_of(roll)
    return joined(card.title, card.verdict)


@buttons_for(prompts.Stand)
def stand_offers(asked: OpenPrompt) -> list[Offer]:
    chain = Chain.of(asked.cause)
    return [Offer(commands.Stand, primary=True), *with_params(rerolls_of(chain), roll=chain.root.seq)]


@plays(commands.Stand)
def stand(play: Play, command: commands.Stand) -> None:
    """Closing the prompt is enough."""
