"""What the situation adds to a roll, when its chip is ticked."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.bonuses import Bonus, Source
from games.lazy_text import LazyText

WILD_ATTACK, THE_DROP = "wild_attack", "drop"
COVER, LIGHT, ACTIONS, GANG_UP = (
    pgettext_lazy("of a target", "Cover"),
    pgettext_lazy("to see by", "Light"),
    _("Actions"),
    _("Gang Up"),
)
# How many actions each of these declares for the turn.
SEVERAL_ACTIONS = {"actions_2": 2, "actions_3": 3}


@dataclass(frozen=True)
class Circumstance(Source):
    # Only one of a group applies.
    group: LazyText = ""


def _one(key: str, name: LazyText, group: LazyText = "", **adds: int) -> Circumstance:
    return Circumstance(key, name, [Bonus(to=to, value=value, ticked=True) for to, value in adds.items()], group=group)


CIRCUMSTANCES = [
    _one(WILD_ATTACK, _("Wild Attack"), melee=2, melee_damage=2),
    *(_one(f"gang_up_{allies}", GANG_UP, GANG_UP, melee=allies) for allies in (1, 2, 3, 4)),
    *(_one(f"cover_{penalty}", COVER, COVER, attacks=-penalty) for penalty in (2, 4, 6, 8)),
    _one("actions_2", _("Two actions"), ACTIONS, actions=-2),
    _one("actions_3", _("Three actions"), ACTIONS, actions=-4),
    *(_one(f"light_{penalty}", _("Poor light"), LIGHT, actions=-penalty) for penalty in (2, 4, 6)),
    _one("running", _("Running"), actions=-2),
    _one(THE_DROP, _("The Drop"), attacks=4, all_damage=4),
]
COVERS = [each.key for each in CIRCUMSTANCES if each.group is COVER]


def ticked_among(keys: Collection[str]) -> list[Circumstance]:
    ticked = {each.group or each.key: each for each in CIRCUMSTANCES if each.key in keys}
    return list(ticked.values())
