"""How each kind of roll is run again with mended numbers. A kind that registers nothing cannot be corrected."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rolls.catalogue.base import KindDetail
from rolls.catalogue.commands import Correct
from rolls.catalogue.registry import Registry
from rolls.engine.chains import Chain
from rules.base import Call


class Correction(NamedTuple):
    call: Call[Mapping[str, object]]
    detail: KindDetail


CORRECTORS = Registry[Callable[[Chain, Correct], Correction]]("correction")
corrects = CORRECTORS.register
