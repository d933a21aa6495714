"""What happens with no tap in Vampire: because there is no choice, by a standing order, or when time is up."""

from collections.abc import Mapping
from uuid import UUID

from characters.models import Character
from characters.v5.armory import stock_weapon
from characters.v5.profile import Profile
from games.models import Entry
from rolls.catalogue.base import Command
from rolls.engine.chains import Chain
from rolls.engine.turns import done
from rolls.moves.automatic import by_order
from rolls.moves.bands import ARSENALS, Arsenal
from rolls.pace.cases import Case, Decision, Wait, answers_cautiously, decides, forced, ordered
from rolls.v5 import commands, details, prompts, turns, words
from rolls.v5.answers import forced_on
from rolls.v5.dice import can_read
from rolls.v5.feeding import free_meals
from rolls.v5.footing import RANGED, find_weapon
from rolls.v5.orders import Orders
from rolls.v5.requests import request_offer
from rolls.v5.rerolls import can_reroll, failures, may_be_messy, score, willpower_offers
from rolls.v5.tasks import is_goal_secured
from rules.v5.clash import STAKING_FORCE
from rules.v5.tables import ATTACKING


def _weapons(character: Character) -> Mapping[str, str]:
    profile = Profile(character)
    if not profile.has_traits:
        return {}
    return {weapon.name: weapon.id for weapon in profile.sheet.weapons} | {stock_weapon("fists").name: "fists"}


def _attack(weapon: str, target: UUID, modifier: int) -> Command:
    return commands.Attack(reason=str(words.STANCES["attack"]), weapon=weapon, targets=[target], modifier=modifier)


ARSENALS.add("v5", Arsenal(_weapons, _attack))

# Opposed rolls


@decides(prompts.Defend)
def defend(case: Case) -> Decision:
    attack, orders = prompts.Defend.of(case.prompt), case.orders(Orders)
    if mode := forced_on(case.character, attack):
        return forced(commands.Yield.model_validate({"mode": mode}))
    if orders.attacked == "ask" or not Profile(case.character).has_traits:
        return Wait.ASK
    if orders.attacked == "fight" and _can_fight_back(case, attack, orders.weapon):
        return ordered(commands.Defend(stance="attack", weapon=orders.weapon))
    return ordered(commands.Defend(stance="dodge", mode="half" if orders.attacked == "half" else ""))


def _can_fight_back(case: Case, attack: prompts.Defend, key: str) -> bool:
    weapon = find_weapon(Profile(case.character), key)
    if not weapon or done(case.table, case.character, *turns.ACTIONS):
        return False
    return weapon.way in RANGED or not attack.ranged


@answers_cautiously(prompts.Defend)
def late_dodge(case: Case) -> Command | None:
    if forced_on(case.character, prompts.Defend.of(case.prompt)):
        return commands.Yield()
    return commands.Defend(stance="dodge", stands=True) if Profile(case.character).has_traits else None


def _can_resist(case: Case) -> bool:
    """Where the challenger named no pool, choosing one is the answer."""
    pool = prompts.Resist.of(case.prompt).pool
    return pool is not None and can_read(Profile(case.character), pool)


@decides(prompts.Resist)
def resist(case: Case) -> Decision:
    if Profile(case.character).is_down:
        return forced(commands.Yield())
    order = case.orders(Orders).attacked
    if order == "ask" or not _can_resist(case):
        return Wait.ASK
    return ordered(commands.Resist(mode="half" if order == "half" else ""))


@answers_cautiously(prompts.Resist)
def late_resistance(case: Case) -> Command | None:
    return commands.Resist(stands=True) if _can_resist(case) else None


@decides(prompts.Stand)
def reroll_or_stand(case: Case) -> Decision:
    roll, orders = Chain.of(case.asked.cause).standing, case.orders(Orders)
    if not can_reroll(case.character, roll):
        return forced(commands.Stand())
    if orders.willpower == "always":
        return Wait.ASK
    if orders.willpower == "never":
        return ordered(commands.Stand())
    stirs_the_beast = roll.outcome in ("messy_critical", "bestial_failure")
    if details.Effort.is_kind_of(roll) and not stirs_the_beast and is_goal_secured(case.table, roll):
        return ordered(commands.Stand())
    rival = _rival_of(case)
    # A winner may want to be rid of a messy critical, and where successes add up nobody is ever winning.
    if orders.willpower == "losing" and (may_be_messy(roll) or (not rival and roll.outcome == "open")):
        return Wait.ASK
    if orders.willpower == "losing" and rival and _is_short_of_the_heart(case, roll, rival.standing):
        return Wait.ASK
    if not _is_losing(roll, rival):
        # The other side may yet turn it round.
        return Wait.HELD if rival and _is_asked(case, rival) else ordered(commands.Stand())
    profile = Profile(case.character)
    if orders.willpower == "losing" or not profile.has_willpower:
        return Wait.ASK
    if failures(roll) and profile.willpower.unmarked > orders.willpower_keeping:
        return ordered(commands.SpendWillpower(failures=True))
    return ordered(commands.Stand())


def _rival_of(case: Case) -> Chain | None:
    against = prompts.Stand.of(case.prompt).against
    return Chain.of(Entry.objects.get(id=against)) if against else None


def _is_losing(roll: Entry, rival: Chain | None) -> bool:
    """At least one side of an opposed roll is, so two that wait on each other cannot both be held."""
    if not rival:
        return roll.outcome in words.OUTCOMES and words.OUTCOMES[roll.outcome].counts_as == "lost"
    own, theirs = score(roll), score(rival.standing)
    if own != theirs:
        return own < theirs
    is_challenger = details.Challenge.is_kind_of(roll)
    if own:
        # A tie goes to the challenger.
        return not is_challenger
    # With no score on either side nothing happens, which is all that a defender wants.
    side = details.Side.of(roll).side
    return is_challenger or (side is not None and side.stance in ATTACKING)


def _is_short_of_the_heart(case: Case, roll: Entry, rival: Entry) -> bool:
    """A stake that wins by too little has failed at what it was for."""
    own, theirs = details.Side.of(roll).side, details.Side.of(rival).side
    if not (own and own.move == "stake" and Profile(case.table.character(rival.speaker_id)).is_vampire):
        return False
    is_open = theirs is not None and theirs.stance == "all_out_attack"
    return score(roll) - (0 if is_open else score(rival)) < STAKING_FORCE


def _is_asked(case: Case, roll: Chain) -> bool:
    versions = [entry.id for entry in roll.entries]
    return any(each.kind == prompts.Stand.key() and each.opened_by_id in versions for each in case.others)


@answers_cautiously(prompts.Stand)
def stand(case: Case) -> Command:
    return commands.Stand()


@decides(prompts.Blow)
def take_damage(case: Case) -> Decision:
    return forced(commands.Accept())


@answers_cautiously(prompts.Blow)
def late_damage(case: Case) -> Command:
    return commands.Accept()


# Checks and extended tests


@answers_cautiously(prompts.Frenzy, prompts.Provoked)
def frenzy_check(case: Case) -> Command | None:
    profile = Profile(case.character)
    return commands.Frenzy() if profile.is_vampire and profile.has_willpower else None


@decides(prompts.Frenzy)
def resist_frenzy(case: Case) -> Decision:
    check = frenzy_check(case)
    return forced(check) if check else Wait.ASK


@decides(prompts.Provoked)
def resist_provocation(case: Case) -> Decision:
    return by_order(case, frenzy_check(case))


@answers_cautiously(prompts.Effort)
def effort(case: Case) -> Command | None:
    return commands.Effort() if request_offer(case.asked, commands.Effort).one_tap else None


@decides(prompts.Effort)
def make_an_effort(case: Case) -> Decision:
    return by_order(case, effort(case))


# The night


@answers_cautiously(prompts.Compulsion)
def rolled_compulsion(case: Case) -> Command:
    return commands.TakeCompulsion()


@decides(prompts.Compulsion)
def give_in(case: Case) -> Decision:
    cause = case.asked.cause
    # Taking it would end the chance to spend Willpower on the roll.
    may_reroll = details.PoolRoll.is_kind_of(cause) and willpower_offers(case.table, Chain.of(cause))
    if case.prompt.awaits_gm or may_reroll:
        return Wait.ASK
    return by_order(case, rolled_compulsion(case))


@decides(prompts.Feeding)
def feed_if_allowed(case: Case) -> Decision:
    """The GM may allow a kind of meal while one is waiting."""
    if prompts.Feeding.of(case.prompt).meal in free_meals(case.table):
        return forced(commands.GrantFeeding())
    return Wait.ASK
