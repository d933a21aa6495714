"""What happens with no tap in every system: turns, rounds, the GM's requests and blind rerolls."""

from games.ledger.shapes import Automatic
from rolls.catalogue import commands, prompts
from rolls.catalogue.base import Command, Fitness, prompt_kind_of
from rolls.engine.systems import fight_rules, system_of
from rolls.engine.table import Table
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


@decides(prompts.Turn)
def take_turn(case: Case) -> Decision:
    system = case.table.campaign.system
    if any(prompt_kind_of(each).before_turn for each in case.also_theirs):
        return Wait.HELD
    if system in TURN_STARTS and (start := TURN_STARTS[system](case)):
        return start
    if not fight_rules(system).turn_offers(case.asked):
        return forced(commands.EndTurn())
    moves = prepared.moves_of(case.prompt)
    if not moves:
        return Wait.ASK
    targets = prepared.targets_of(moves)
    for other in case.others:
        is_in_an_exchange = other.speaker_id == case.character.pk and other.group
        # An NPC who is about to fall is not shot again.
        is_doomed = other.speaker_id in targets and not other.speaker.is_pc and prompt_kind_of(other).strikes
        if is_in_an_exchange or is_doomed:
            return Wait.HELD
    return Step(Automatic.PREPARED)


@answers_cautiously(prompts.Turn)
def pass_turn(case: Case) -> Command:
    system = case.table.campaign.system
    return LATE_TURNS[system](case) if system in LATE_TURNS else commands.EndTurn()


@decides(prompts.Round)
def deal_next_round(case: Case) -> Decision:
    fight = case.table.fight
    if not fight or fight.gm_deals or fight.idle or _is_won(case.table):
        return Wait.ASK
    if any(prompt_kind_of(each).before_round for each in case.others):
        return Wait.HELD
    return forced(commands.NextRound())


def _is_won(table: Table) -> bool:
    """Whether one side has nobody standing, and it is for the GM to say if the fight is over."""
    fighters = [table.character(each.speaker_id) for each in table.combatants]
    standing = [each for each in fighters if system_of(table).fitness(each) == Fitness.ABLE]
    sides = {each.speaker.is_pc for each in fighters}
    return len(standing) < 2 or {each.speaker.is_pc for each in standing} != sides


@answers_cautiously(prompts.Request)
def requested_roll(case: Case) -> Command | None:
    """None if the sheet does not give the dice."""
    offer = system_of(case.table).request_offer(case.asked)
    return offer.command() if offer.one_tap else None


def by_order(case: Case, roll: Command | None) -> Decision:
    """For a roll that the GM has asked for."""
    if roll and case.orders(StandingOrders).request == "roll":
        return ordered(roll)
    return Wait.ASK


@decides(prompts.Request)
def answer_request(case: Case) -> Decision:
    return by_order(case, requested_roll(case))


@decides(prompts.SecondChance)
def decline_if_unable(case: Case) -> Decision:
    return Wait.ASK if system_of(case.table).blind_reroll(case.asked) else forced(commands.DeclineReroll())


@answers_cautiously(prompts.SecondChance)
def decline(case: Case) -> Command:
    return commands.DeclineReroll()
