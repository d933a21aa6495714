"""An attack: one or more shots, then the damage of each that hits."""

from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from rules.base import invalid
from rules.dice import Dice
from rules.errors import RuleError
from rules.limits import MAX_MODIFIER
from rules.notation import check_armor
from rules.swade.damage import Armor, Bonus, Defender, WieldedDamage, draw_damage, harm
from rules.swade.shapes import AttackResult, Shot
from rules.swade.trait import RAISE, STANDARD_TARGET, Roller, TargetNumber, Total, throw_dice

MAX_RATE_OF_FIRE = 6


class CalledShot(NamedTuple):
    penalty: int
    damage: int = 0
    ignores_armor: bool = False


RANGES = {"short": 0, "medium": -2, "long": -4, "extreme": -8}
CALLED_SHOTS = {
    "head": CalledShot(-4, damage=4),
    "face": CalledShot(-5, damage=4, ignores_armor=True),
    "limb": CalledShot(-2),
    "hand": CalledShot(-4),
    "item": CalledShot(-4),
    "gap": CalledShot(-6, ignores_armor=True),
}
SIZED_CALLED_SHOTS = ("item", "gap")
UNCALLED = CalledShot(0)


class Target(Defender):
    difficulty: TargetNumber = STANDARD_TARGET

    def completed_by(self, shared: "Target") -> "Target":
        """Fill in what was left out. Armor is part of a Toughness, so it is never borrowed without it."""
        given = self.model_fields_set
        borrowed = {"difficulty"} if "toughness" in given else {"difficulty", "toughness", "armor"}
        return self.model_copy(update={name: getattr(shared, name) for name in borrowed - given})


class Attack(Roller, Target):
    """An attack is its own `Target`, unless `targets` gives each shot one."""

    rate_of_fire: int = Field(default=1, ge=1, le=MAX_RATE_OF_FIRE)
    targets: list[Target] = Field(default_factory=list, max_length=MAX_RATE_OF_FIRE)
    range: Literal["short", "medium", "long", "extreme"] = "short"
    called_shot: Literal["head", "face", "limb", "hand", "item", "gap"] | None = None
    called_penalty: int | None = Field(default=None, ge=-MAX_MODIFIER, le=-1)
    damage: WieldedDamage | None = None
    bonus: Bonus = 0
    ap: Armor = 0
    previous: list[Total] = Field(default_factory=list)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.called_penalty and self.called_shot not in SIZED_CALLED_SHOTS:
            raise RuleError("misplaced_called_penalty")
        if self.targets and len(self.targets) != self.rate_of_fire:
            raise RuleError("one_target_per_shot", shots=self.rate_of_fire)
        if self.previous and len(self.previous) != self.rate_of_fire:
            raise invalid("previous", "should hold one total for each shot")
        for target in self.shot_targets():
            check_armor(target.toughness, target.armor)
        return self

    @property
    def called(self) -> CalledShot:
        return CALLED_SHOTS[self.called_shot] if self.called_shot else UNCALLED

    @property
    def damage_bonus(self) -> int:
        return (self.damage.flat if self.damage else 0) + self.bonus + self.called.damage

    def modifiers(self) -> dict[str, int]:
        called_penalty = self.called_penalty or self.called.penalty
        return super().modifiers() | {"range": RANGES[self.range], "called_shot": called_penalty}

    def shot_targets(self) -> list[Target]:
        return [target.completed_by(self) for target in self.targets] or [self] * self.rate_of_fire

    def toughness_of(self, target: Target) -> int | None:
        return target.toughness_against(target.armor if self.called.ignores_armor else self.ap)


def roll_attack(attack: Attack, dice: Dice) -> AttackResult:
    throw = throw_dice(attack, attack.rate_of_fire, dice)
    targets = attack.shot_targets()
    shots = _judge(throw.totals, targets)
    for shot, die in zip(shots, throw.counted, strict=True):
        shot["die"] = die
        if throw.critical_failure:
            shot["hit"] = shot["raise"] = False
    result: AttackResult = {**throw.describe(succeeded=any(shot["hit"] for shot in shots)), "shots": shots}
    if attack.previous:
        better = _merit(shots) > _merit(_judge(attack.previous, targets))
        result["kept"] = "new" if throw.critical_failure or better else "previous"
    if attack.damage and result.get("kept") != "previous":
        for index, shot in enumerate(shots):
            if shot["hit"]:
                slot = f"shot.{index}.damage"
                hit = draw_damage(attack.damage.dice, attack.damage_bonus, dice, raised=shot["raise"], slot=slot)
                shots[index] = {**shot, **hit, **harm(hit["damage"], attack.toughness_of(targets[index]))}
    return result


def _judge(totals: list[int], targets: list[Target]) -> list[Shot]:
    return [
        {
            "total": total,
            "difficulty": target.difficulty,
            "hit": total >= target.difficulty,
            "raise": total >= target.difficulty + RAISE,
        }
        for total, target in zip(totals, targets, strict=True)
    ]


def _merit(shots: list[Shot]) -> tuple[int, int]:
    """Hits, then raises. A higher total alone is no better, or a benny would buy a damage reroll as well."""
    return sum(shot["hit"] for shot in shots), sum(shot["raise"] for shot in shots)
