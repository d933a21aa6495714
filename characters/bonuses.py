"""Numbers that a feature, a condition or a circumstance adds to something. Every system reads them alike."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Field

from games.lazy_text import LazyText

MAX_BONUS = 20
MAX_BONUSES = 4
# A keyword of the system's, or the id of something on the sheet. It goes in the ledger's body, so it is never a name.
KEY = r"^[a-z0-9_-]{1,40}$"


class Bonus(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    # A trait, or one of the system's `bonus_targets`.
    to: str = Field(pattern=KEY)
    value: int = Field(ge=-MAX_BONUS, le=MAX_BONUS)
    # It counts only when its chip is ticked.
    ticked: bool = False


@dataclass(frozen=True)
class Source:
    """Whatever has bonuses, under the key that an entry records it by."""

    key: str
    name: LazyText
    bonuses: Sequence[Bonus] = ()
    # The one trait or weapon whose rolls it is for, if it is not for all.
    only: str = ""
    # Its name was typed, so an entry keeps it among its words.
    is_typed: bool = False

    def adds(self, to: Collection[str], ticked: Collection[str] = (), *, scope: Collection[str] = ()) -> int:
        """To a roll, which `to` describes by its trait, its weapon and the like. For its damage, that is `scope`."""
        if self.only and self.only not in (*to, *scope):
            return 0
        return sum(each.value for each in self.bonuses if each.to in to and (self.key in ticked or not each.ticked))

    def can_be_ticked(self, to: Collection[str], *, scope: Collection[str] = ()) -> bool:
        if self.only and self.only not in (*to, *scope):
            return False
        return any(each.ticked and each.to in to for each in self.bonuses)


def total(sources: Iterable[Source], to: str) -> int:
    """What is always added to a value that is no roll, such as Parry."""
    return sum(each.value for source in sources for each in source.bonuses if each.to == to and not each.ticked)


def typed_names(sources: Iterable[Source], keys: Collection[str]) -> dict[str, str]:
    return {each.key: str(each.name) for each in sources if each.is_typed and each.key in keys}
