"""Building a pool and rolling it."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.base import Input, Modifier, invalid, itemize
from rules.dice import Dice
from rules.errors import RuleError
from rules.limits import MAX_DICE
from rules.v5.outcomes import Difficulty, Hand, Hunger, check_pool_size, draw_faces
from rules.v5.shapes import PoolResult
from rules.v5.tables import COVER, Move, Stance

Count = Annotated[int, Field(ge=0, le=30)]


class Pool(Input):
    pool: int = Field(default=0, ge=0, le=MAX_DICE)
    hunger: Hunger = 0
    difficulty: Difficulty | None = None
    mode: Literal["roll", "half", "passive", "automatic"] = "roll"
    bestial_only_on_zero: bool = False

    modifier: Modifier = 0
    helpers: Count = 0
    impaired: bool = False
    minor_actions: Count = 0
    earlier_defences: Count = 0
    cover: Literal["none", "concealed", "hard", "entrenched", "slit"] | None = None
    rapid_reflexes: bool = False
    both_exposed: bool = False
    move: Move = "strike"
    grappling: bool = False
    stance: Stance = "attack"
    large_gun_in_melee: bool = False
    shooting_out_of_melee: bool = False
    heavy_armor: bool = False

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        size = self.size
        check_pool_size(size)
        if self.mode == "automatic":
            if self.difficulty is None:
                raise invalid("difficulty", "is required for an automatic win")
            if size < 2 * self.difficulty:
                raise RuleError("no_automatic_win", dice=size, needed=2 * self.difficulty)
        return self

    def modifiers(self) -> dict[str, int]:
        return {
            "modifier": self.modifier,
            "helpers": self.helpers,
            "impaired": -2 * self.impaired,
            "minor_actions": -self.minor_actions,
            "earlier_defences": -self.earlier_defences,
            "cover": self._cover_dice(),
            "move": -2 if self.move in ("bite", "stake") and not self.grappling else 0,
            "stance": 1 if self.stance == "all_out_defence" else 0,
            "large_gun_in_melee": -2 * self.large_gun_in_melee,
            "shooting_out_of_melee": -2 * self.shooting_out_of_melee,
            "heavy_armor": -1 * self.heavy_armor,
        }

    def _cover_dice(self) -> int:
        excused = self.cover == "none" and (self.rapid_reflexes or self.both_exposed)
        return 0 if self.cover is None or excused else COVER[self.cover]

    @property
    def size(self) -> int:
        return max(self.pool + sum(self.modifiers().values()), 1)

    @property
    def unrolled_successes(self) -> int | None:
        """The successes of a mode that draws no dice."""
        match self.mode:
            case "half":
                return self.size // 2
            case "passive":
                return self.size
            case "automatic":
                return self.difficulty
        return None


def roll_pool(pool: Pool, dice: Dice) -> PoolResult:
    size, modifiers = pool.size, itemize(pool.modifiers())
    if (successes := pool.unrolled_successes) is not None:
        return {"dice": size, "successes": successes, "modifiers": modifiers}
    hunger = min(pool.hunger, size)
    hand = Hand(draw_faces(dice, size - hunger, "regular"), draw_faces(dice, hunger, "hunger"))
    return {**hand.judge(pool.difficulty, bestial_only_on_zero=pool.bestial_only_on_zero), "modifiers": modifiers}
