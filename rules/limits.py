"""Bounds that both the notation and the actions hold to. All are far above what play needs."""

MAX_LENGTH = 200
MAX_DICE = 100
MIN_SIDES = 2
MAX_SIDES = 1000
MAX_MODIFIER = 30
MAX_DAMAGE_BONUS = 100
MAX_TOUGHNESS = 200
MAX_NUMBER = 1_000_000
