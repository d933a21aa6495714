"""What happens with no tap in every system: turns, rounds, the GM's requests and blind rerolls."""

from uuid import UUID

from games.ledger.shapes import Automatic
from rolls.catalogue import commands, prompts
from rolls.catalogue.base import Command, Fitness, is_in_a_clash, prompt_kind_of
from rolls.engine.chains import Chain
from rolls.engine.systems import fight_rules, outcomes_counted_as, system_of
from rolls.engine.table import Table
from rolls.models import Fight
from rolls.moves.requests import roll_offer
from rolls.pace import prepared
from rolls.pace.cases import (
    LATE_TURNS,
    TURN_STARTS,
    Case,
    Decision,
    Step,
    Wait,
    answers_cautiously,
    decides,
    forced,
    ordered,
)
from rolls.pace.orders import StandingOrders
from rolls.scene.offers import for_chain


@decides(prompts.Turn)
def take_turn(case: Case) -> Decision:
    system = case.table.campaign.system
    if any(prompt_kind_of(each).before_turn for each in case.also_theirs):
        return Wait.HELD
    if system in TURN_STARTS and (start := TURN_STARTS[system](case)):
        return start
    if not fight_rules(system).turn_offers(case.asked):
        return forced(commands.EndTurn())
    if moves := prepared.moves_of(case.prompt):
        return Wait.HELD if _may_be_overtaken(case, prepared.targets_of(moves)) else Step(Automatic.PREPARED)
    if roll := prepared.roll_that_took_the_turn(case.table, case.character):
        chain = Chain.of(roll)
        may_reroll = chain.standing.outcome in outcomes_counted_as("lost") and for_chain(case.table, chain)
        return Wait.ASK if may_reroll else forced(commands.EndTurn())
    return Wait.ASK


def _may_be_overtaken(case: Case, targets: set[UUID]) -> bool:
    """Whether something done earlier may yet put its character or its targets out of action."""
    concerned = {case.character.pk, *targets}
    for other in case.others:
        kind = prompt_kind_of(other)
        # An NPC who is about to fall is not shot again.
        if kind.threatens or (kind.strikes and other.speaker_id in targets and not other.speaker.is_pc):
            return True
        if is_in_a_clash(other):
            sides = case.table.scene.prompts.filter(group=other.group).values_list("speaker", "opened_by__speaker")
            if any(concerned.intersection(both) for both in sides):
                return True
    return False


@answers_cautiously(prompts.Turn)
def pass_turn(case: Case) -> Command:
    system = case.table.campaign.system
    return LATE_TURNS[system](case) if system in LATE_TURNS else commands.EndTurn()


@decides(prompts.Round)
def deal_next_round(case: Case) -> Decision:
    fight = case.table.fight
    if not fight or fight.gm_deals or fight.idle or _is_won(case.table, fight):
        return Wait.ASK
    if any(prompt_kind_of(each).before_round for each in case.others):
        return Wait.HELD
    # The story waits for the GM once it ends, and nothing else would call them.
    if fight_rules(case.table.campaign.system).is_last_round(fight):
        return Wait.ASK
    return forced(commands.NextRound())


def _is_won(table: Table, fight: Fight) -> bool:
    """Whether one side has nobody standing, and it is for the GM to say if the fight is over."""
    fighters = [table.character(each.speaker_id) for each in table.combatants]
    standing = [each for each in fighters if system_of(table).fitness(each) == Fitness.ABLE]
    # With those who have fled the scene.
    sides = {each.speaker.is_pc for each in fight.combatants.select_related("speaker")}
    return len(standing) < 2 or {each.speaker.is_pc for each in standing} != sides


@answers_cautiously(*prompts.REQUESTS)
def requested_roll(case: Case) -> Command | None:
    """None if the sheet does not give the dice."""
    offer = roll_offer(case.asked)
    return offer.command() if offer.one_tap else None


def by_order(case: Case, roll: Command | None) -> Decision:
    """For a roll that the GM has asked for."""
    if roll and case.orders(StandingOrders).request == "roll":
        return Wait.HELD if case.may_still_reroll else ordered(roll)
    return Wait.ASK


@decides(*prompts.REQUESTS)
def answer_request(case: Case) -> Decision:
    return by_order(case, requested_roll(case))


@decides(prompts.SecondChance)
def decline_if_unable(case: Case) -> Decision:
    return Wait.ASK if system_of(case.table).blind_reroll(case.asked) else forced(commands.DeclineReroll())


@answers_cautiously(prompts.SecondChance)
def decline(case: Case) -> Command:
    return commands.DeclineReroll()
