"""Odds for Savage Worlds."""

from collections.abc import Callable
from typing import Any

from rules.odds.acing import add_die, reaches, sum_below
from rules.odds.burst import Burst, FallsShort
from rules.swade.attack import Attack
from rules.swade.damage import RAISE_DIE, DamageRoll
from rules.swade.trait import RAISE, TraitRoll

_NO_HIT = FallsShort(on_hit=0, on_raise=0)
_NO_RAISE = FallsShort(on_hit=1, on_raise=0)


def trait_odds(roll: TraitRoll) -> dict[str, float]:
    need = roll.target - sum(roll.modifiers().values())
    snake_eyes = 1 / (roll.die.sides * roll.wild_die) if roll.wild else 0.0

    def below(total: int) -> float:
        wild_below = 1 - reaches(roll.wild_die, total) if roll.wild else 1.0
        # Snake eyes fail even where a 1 would have been enough.
        return max((1 - reaches(roll.die.sides, total)) * wild_below, snake_eyes)

    return _bands(("critical_failure", "failure", "success", "raise"), snake_eyes, below(need), below(need + RAISE))


def trait_success(roll: TraitRoll) -> float:
    chances = trait_odds(roll)
    return chances["success"] + chances["raise"]


def damage_odds(roll: DamageRoll) -> dict[str, float] | None:
    toughness = roll.toughness_against(roll.ap)
    if toughness is None:
        return None
    below = _damage_below(roll.damage.dice, roll.damage.flat + roll.bonus, toughness + RAISE)
    unshaken, unwounded = (
        chance.on_raise if roll.raised else chance.on_hit for chance in (below(toughness), below(toughness + RAISE))
    )
    return _bands(("no_effect", "shaken", "wounds"), unshaken, unwounded)


def attack_odds(attack: Attack) -> dict[str, float]:
    burst, shots = Burst(attack), attack.rate_of_fire
    miss = burst.all_fall_short([_NO_HIT] * shots)
    known = [toughness for toughness in map(attack.toughness_of, attack.shot_targets()) if toughness is not None]
    if attack.damage is None or len(known) < shots:
        return _bands(("miss", "hit", "raise"), miss, burst.all_fall_short([_NO_RAISE] * shots))
    below = _damage_below(attack.damage.dice, attack.damage_bonus, max(known) + RAISE)
    unshaken = burst.all_fall_short([below(toughness) for toughness in known])
    unwounded = burst.all_fall_short([below(toughness + RAISE) for toughness in known])
    return _bands(("miss", "no_effect", "shaken", "wounds"), miss, unshaken, unwounded)


def attack_success(attack: Attack) -> float:
    return 1 - Burst(attack).all_fall_short([_NO_HIT] * attack.rate_of_fire)


def _damage_below(dice: tuple[int, ...], bonus: int, highest: int) -> Callable[[int], FallsShort]:
    """A function giving the chance that a hit's damage stays under a threshold, for thresholds up to `highest`."""
    plain = sum_below(dice, highest - bonus)
    raised = add_die(plain, RAISE_DIE)

    def below(threshold: int) -> FallsShort:
        # Damage is never under 0, however large the penalty.
        end = max(threshold - bonus, 0) if threshold > 0 else 0
        return FallsShort(on_hit=sum(plain[:end]), on_raise=sum(raised[:end]))

    return below


def _bands(names: tuple[str, ...], *this_or_worse: float) -> dict[str, float]:
    """Exclusive chances from cumulative ones. The best result takes what is left."""
    floors, ceilings = (0.0, *this_or_worse), (*this_or_worse, 1.0)
    return {name: ceiling - floor for name, floor, ceiling in zip(names, floors, ceilings, strict=True)}


ODDS: list[Callable[[Any], Any]] = [trait_odds, damage_odds, attack_odds]
SUCCESS_CHANCES: list[Callable[[Any], Any]] = [trait_success, attack_success]
