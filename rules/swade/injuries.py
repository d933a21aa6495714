"""The injury table. Its dice do not ace."""

from rules.dice import Dice

_GUTS = ("guts_agility",) * 2 + ("guts_vigor",) * 2 + ("guts_strength",) * 2
_HEAD = ("head_scar",) * 3 + ("head_eye",) * 2 + ("head_brain",)

# By the sum of 2d6: an injury, or six of them for a third d6 to choose from.
_TABLE: dict[int, str | tuple[str, ...]] = {
    2: "groin",
    **dict.fromkeys((3, 4), "arm"),
    **dict.fromkeys((5, 6, 7, 8, 9), _GUTS),
    **dict.fromkeys((10, 11), "leg"),
    12: _HEAD,
}


def roll_injury(dice: Dice) -> tuple[str, list[int]]:
    """The injury, and the faces that led to it."""
    faces = [dice.roll(6, "injury.0"), dice.roll(6, "injury.1")]
    row = _TABLE[sum(faces)]
    if isinstance(row, str):
        return row, faces
    detail = dice.roll(6, "injury.2")
    return row[detail - 1], [*faces, detail]
