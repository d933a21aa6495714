"""Free dice, for any campaign."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from characters.fields import NotationField
from games.lazy_text import LazyText
from games.models import Entry
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, Line, faces_of, signed
from rolls.catalogue import commands, details
from rolls.dialogs.forms import RollForm
from rolls.dialogs.registry import dialog
from rolls.engine.intent import Intent
from rolls.engine.plans import Plan
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rules.free import FREE, FreeResult, Term
from rules.notation import parse_free


def plan_free(table: Table, intent: Intent, command: commands.FreeDice) -> Plan[details.FreeDice, FreeResult]:
    reason, visibility = intent.heading(command.reason, command.visibility)
    call = FREE({"expression": command.expression})
    return Plan(call=call, foreseen=None, detail=details.FreeDice(), reason=reason, visibility=visibility)


@plays(commands.FreeDice)
def roll_free(play: Play, command: commands.FreeDice) -> None:
    draft = play.roll(plan_free(play, play.intent, command))
    play.record(draft)


class ExpressionField(NotationField):
    parse = staticmethod(parse_free)


@dialog(commands.FreeDice, plan=plan_free)
class FreeForm(RollForm):
    expression = ExpressionField(
        label=_("Dice"),
        required=True,
        help_text=_("3d6+2 adds up, 2d6! aces, 4d6kh3 keeps the highest three, 7d10>=6 counts successes."),
    )


@draws(details.FreeDice)
def free_card(entry: Entry) -> Card:
    result = entry.result_of(FREE)
    total = result["total"]
    verdict: LazyText
    if not result["counts_successes"]:
        verdict = _("Total: %d") % total
    elif total:
        verdict = ngettext("%d success", "%d successes", total) % total
    else:
        verdict = _("No successes")
    lines = [_line(term) for term in result["terms"]]
    return Card(subtitle=entry.input_of(FREE)["expression"], lines=lines, verdict=verdict)


def _line(term: Term) -> Line:
    if "number" in term:
        return Line(tags=[signed(term["sign"] * term["number"])])
    counts_successes = ">=" in term["notation"]
    dice = [faces_of(die, counted=die["success"] if counts_successes else die["kept"]) for die in term["dice"]]
    sign = "−" if term["sign"] < 0 else ""
    return Line(sign + term["notation"], dice, total=term["value"])
