import json
import sys
from collections.abc import Mapping

from django.core.management import BaseCommand
from django.utils import translation

from characters.rule_errors import explain
from rules import actions
from rules.dice import ScriptedDice
from rules.errors import RuleError


class Command(BaseCommand):
    help = "Resolve rule actions with given faces: one JSON object a line on standard input, one result a line out."
    requires_system_checks = []

    def handle(self, **options: object) -> None:
        with translation.override("en"):
            for line in sys.stdin.buffer:
                if line.strip():
                    self.stdout.write(json.dumps(resolve(line)))


def resolve(line: bytes) -> Mapping[str, object]:
    try:
        case = json.loads(line)
    except (ValueError, RecursionError):
        case = None
    if not (isinstance(case, dict) and isinstance(case.get("action"), str) and isinstance(case.get("dice", []), list)):
        return {"error": True, "message": "A line must be a JSON object with an action, an input and a list of dice."}
    try:
        dice = ScriptedDice(case.get("dice", []))
        result = actions.run(case["action"], case.get("input", {}), dice)
        dice.finish()
    except RuleError as error:
        return {"error": True, "message": explain(error)}
    return result
