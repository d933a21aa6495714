"""Every action by its ledger name, and the one way to run them."""

from collections.abc import Mapping
from typing import Any

from rules import free
from rules.base import Action
from rules.dice import Dice
from rules.errors import RuleError
from rules.swade import actions as swade
from rules.v5 import actions as v5

# Entries are replayed under the version that made them. Before changing any result,
# raise this and keep the old behaviour reachable from `find`.
VERSION = 1

ACTIONS = {action.name: action for action in (free.FREE, *swade.ACTIONS, *v5.ACTIONS)}


def find(action: str, version: int = VERSION) -> Action[Any, Any]:
    if type(version) is not int or version != VERSION:
        raise RuleError("unknown_version", version=version)
    if not isinstance(action, str) or action not in ACTIONS:
        raise RuleError("unknown_action", action=action)
    return ACTIONS[action]


def run(action: str, input: Mapping[str, object], dice: Dice, *, version: int = VERSION) -> Mapping[str, object]:
    """Resolve an action, or raise `RuleError` before drawing any die."""
    return find(action, version).run(input, dice)
