"""What happens with no tap in Savage Worlds: because there is no choice, by a standing order, or when time is up."""

from collections.abc import Mapping
from uuid import UUID

from characters.models import Character
from characters.swade import known
from characters.swade.profile import Profile
from games.ledger.shapes import Automatic
from games.models import Entry, Visibility
from rolls.catalogue.base import Command
from rolls.catalogue.commands import EndTurn
from rolls.catalogue.prompts import Turn
from rolls.engine.chains import Chain
from rolls.engine.turns import PART_OF_A_TURN
from rolls.moves.automatic import by_order
from rolls.moves.bands import ARSENALS, Arsenal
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
from rolls.swade import commands, details, prompts
from rolls.swade.aiming import weapons_of
from rolls.swade.bennies import bennies_of, purse_of
from rolls.swade.blasts import is_ready
from rolls.swade.damage import why_it_waits, wounds_caused
from rolls.swade.ducking import left_to_do
from rolls.swade.orders import Orders
from rolls.swade.rerolls import second_damage_offers
from rolls.swade.standing import is_saving_roll
from rolls.swade.tasks import has_every_roll
from rolls.swade.turns import ACTION, ACTIONS


def _bennies(case: Case) -> int:
    purse = purse_of(case.table, case.character)
    return bennies_of(purse) if purse else 0


def _from_the_sheet(case: Case, step: Step) -> Decision:
    """With no sheet, someone has to say which die it is."""
    return step if Profile(case.character).has_traits else Wait.ASK


# Turns


def start_turn(case: Case) -> Decision | None:
    state, done = Profile(case.character).state, Turn.of(case.prompt).done
    if state.bleeding and commands.Bleed.key() not in done:
        return _from_the_sheet(case, forced(commands.Bleed()))
    if Profile(case.character).has(known.STUNNED):
        has_tried = commands.Rally.key() in done or ACTION in done
        return forced(EndTurn()) if has_tried else _from_the_sheet(case, forced(commands.Rally()))
    if not state.shaken:
        return None
    if ACTION in done:
        return forced(EndTurn())
    if commands.Unshake.key() not in done:
        return _from_the_sheet(case, forced(commands.Unshake()))
    if not _bennies(case):
        return forced(EndTurn())
    orders = case.orders(Orders)
    if orders.shaken == "ask":
        return Wait.ASK
    if orders.shaken == "spend" and _bennies(case) > orders.shaken_keeping:
        return ordered(commands.Shrug())
    return ordered(EndTurn())


def defend_if_able(case: Case) -> Command:
    profile = Profile(case.character)
    is_able = not (profile.state.shaken or profile.state.incapacitated or profile.has(known.STUNNED))
    return (
        commands.Defend() if is_able and not set(Turn.of(case.prompt).done) & {*ACTIONS, PART_OF_A_TURN} else EndTurn()
    )


TURN_STARTS.add("swade", start_turn)
LATE_TURNS.add("swade", defend_if_able)


def _weapons(character: Character) -> Mapping[str, str]:
    profile = Profile(character)
    return {weapon.name: key for key, weapon in weapons_of(profile).items()} if profile.has_traits else {}


def _attack(weapon: str, target: UUID, modifier: int) -> Command:
    return commands.Attack(weapon=weapon, targets=[target], modifier=modifier, on_miss="stand")


ARSENALS.add("swade", Arsenal(_weapons, _attack))

# Blows and what follows


@decides(prompts.Blow)
def meet_blow(case: Case) -> Decision:
    if why_it_waits(case.character) or case.may_still_reroll or _attacker_is_asked(case):
        return Wait.HELD
    if _gm_may_offer_a_reroll(case):
        return Wait.ASK
    wounds = wounds_caused(case.character, case.prompt)
    if not (wounds and _bennies(case)):
        return forced(commands.Accept())
    orders = case.orders(Orders)
    if orders.blow == "ask":
        return Wait.ASK
    if orders.blow == "soak" and wounds >= orders.soak_from and _bennies(case) > orders.soak_keeping:
        return _from_the_sheet(case, ordered(commands.Soak()))
    return ordered(commands.Accept())


def _attacker_is_asked(case: Case) -> bool:
    for other in case.others:
        is_about_a_benny = other.kind in (prompts.Stand.key(), prompts.SecondDamage.key())
        if is_about_a_benny and other.opened_by and other.opened_by.chain_id == case.asked.cause.chain_id:
            return True
    return False


def _gm_may_offer_a_reroll(case: Case) -> bool:
    """The roller of a blind attack is not asked, since that would tell them that it hit."""
    cause = case.asked.cause
    attack = cause.root or cause
    if attack.visibility != Visibility.BLIND or not details.Attack.is_kind_of(attack):
        return False
    was_offered = attack.prompts_opened.filter(kind=prompts.SecondDamage.key()).exists()
    if was_offered or details.Attack.of(attack).on_miss:
        return False
    attacker = case.table.character(attack.speaker_id)
    return bool(attacker.speaker.player_id and purse_of(case.table, attacker))


@answers_cautiously(prompts.Blow)
def take_blow(case: Case) -> Command:
    return commands.Accept()


@decides(prompts.Vigor)
def roll_vigor(case: Case) -> Decision:
    return Wait.HELD if case.may_still_reroll else _from_the_sheet(case, forced(commands.Incapacitation()))


@answers_cautiously(prompts.Vigor)
def late_vigor(case: Case) -> Command | None:
    return commands.Incapacitation() if Profile(case.character).has_traits else None


# Opposed rolls and dramatic tasks


@decides(prompts.Resist)
def resist(case: Case) -> Decision:
    if _attacker_is_asked(case) or case.may_still_reroll:
        return Wait.HELD
    return _from_the_sheet(case, forced(commands.Resist()))


@answers_cautiously(prompts.Resist)
def late_resistance(case: Case) -> Command | None:
    return commands.Resist() if Profile(case.character).has_traits else None


@answers_cautiously(prompts.Effort)
def effort(case: Case) -> Command | None:
    return commands.Effort() if Profile(case.character).has_traits else None


@decides(prompts.Effort)
def make_an_effort(case: Case) -> Decision:
    return by_order(case, effort(case))


@decides(prompts.Count)
def count_round(case: Case) -> Decision:
    efforts = case.table.scene.prompts.filter(group=prompts.Count.of(case.prompt).group).values_list(
        "closed_by", flat=True
    )
    rerolling = [each.opened_by.chain_id for each in case.others if each.kind == prompts.Stand.key() and each.opened_by]
    if set(rerolling) & set(efforts) or not has_every_roll(case.prompt):
        return Wait.HELD
    return forced(commands.CountRound())


# Bennies


@decides(prompts.Stand)
def reroll_or_stand(case: Case) -> Decision:
    chain = Chain.of(case.asked.cause)
    roll = chain.standing
    if details.Deliberate.is_kind_of(roll):
        # A GM who rolls for a player does not speak for their bennies.
        if details.Deliberate.of(roll).on_miss != "reroll" or chain.root.by_proxy:
            return Wait.ASK
        return Step(chain.root.detail.automatic or Automatic.ORDERED, commands.Reroll(), chain.root.seq)
    orders = case.orders(Orders)
    if not is_saving_roll(roll):
        return Wait.ASK if case.character.speaker.is_pc else ordered(commands.Stand())
    if orders.failure == "ask":
        return Wait.ASK
    is_wanted = orders.failure == "reroll" or (orders.failure == "survive" and _is_life_or_death(case, roll))
    if is_wanted and _bennies(case) > orders.failure_keeping:
        return ordered(commands.Reroll(), roll=chain.root.seq)
    return ordered(commands.Stand())


def _is_life_or_death(case: Case, roll: Entry) -> bool:
    is_about_wounds = not (details.Evade.is_kind_of(roll) or details.Resist.is_kind_of(roll))
    return is_about_wounds and Profile(case.character).state.incapacitated


@answers_cautiously(prompts.Stand)
def stand(case: Case) -> Command:
    return commands.Stand()


@decides(prompts.SecondDamage)
def keep_damage_if_unable(case: Case) -> Decision:
    return Wait.ASK if len(second_damage_offers(case.asked)) > 1 else forced(commands.KeepDamage())


@answers_cautiously(prompts.SecondDamage)
def keep_damage(case: Case) -> Command:
    return commands.KeepDamage()


# Grenades


@decides(prompts.Throw)
def throw_grenade(case: Case) -> Decision:
    return Wait.HELD if case.may_still_reroll else forced(commands.Throw())


@answers_cautiously(prompts.Throw)
def late_throw(case: Case) -> Command:
    return commands.Throw()


@decides(prompts.Duck)
def duck(case: Case) -> Decision:
    left = left_to_do(case.prompt)
    if left == [commands.Brace]:
        return forced(commands.Brace())
    if case.orders(Orders).grenade == "ask":
        return Wait.ASK
    if commands.Evade in left:
        return Wait.HELD if case.may_still_reroll else _from_the_sheet(case, ordered(commands.Evade()))
    # With no time to evade, a hero may still want to cover it.
    return Wait.ASK if case.character.speaker.is_pc else ordered(commands.Brace())


@answers_cautiously(prompts.Duck)
def late_duck(case: Case) -> Command:
    can_evade = commands.Evade in left_to_do(case.prompt) and Profile(case.character).has_traits
    return commands.Evade() if can_evade else commands.Brace()


@decides(prompts.Detonate)
def detonate(case: Case) -> Decision:
    victims = prompts.Detonate.of(case.prompt).victims
    may_reroll = any(each.kind == prompts.Stand.key() and str(each.speaker_id) in victims for each in case.others)
    return Wait.HELD if may_reroll or not is_ready(case.prompt) else forced(commands.Detonate())
