"""What people type. Each parser returns the one thing that the text can mean, or raises `RuleError`."""

from rules.notation.damage import Damage, parse_damage
from rules.notation.die import TRAIT_SIDES, UNSKILLED, Die, parse_die
from rules.notation.expression import Comparison, DiceTerm, Expression, parse_free
from rules.notation.numbers import check_armor, parse_modifier, parse_number, parse_toughness

__all__ = [
    "TRAIT_SIDES",
    "UNSKILLED",
    "Comparison",
    "Damage",
    "DiceTerm",
    "Die",
    "Expression",
    "check_armor",
    "parse_damage",
    "parse_die",
    "parse_free",
    "parse_modifier",
    "parse_number",
    "parse_toughness",
]
