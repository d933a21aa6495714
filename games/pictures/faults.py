from enum import IntEnum


class Fault(IntEnum):
    """Why a file gave no picture. The converter exits with it, so it avoids the statuses that Python itself uses."""

    UNKNOWN_FORMAT = 10
    DAMAGED = 11
    TOO_MANY_PIXELS = 12
    LONG_ANIMATION = 13
    TOO_HEAVY = 14


class Unusable(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault
