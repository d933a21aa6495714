"""The odds under a dialog."""

from typing import NamedTuple

from django.utils.datastructures import MultiValueDict

from games.lazy_text import LazyText
from rolls.cards.parts import Tone
from rolls.dialogs.forms import MoveForm
from rules.errors import RuleError
from rules.odds import odds

TONES: dict[str, Tone] = {
    **dict.fromkeys(("critical_failure", "bestial_failure"), "dire"),
    **dict.fromkeys(("failure", "total_failure", "miss", "failed"), "bad"),
    **dict.fromkeys(("success", "hit", "shaken", "passed"), "good"),
    **dict.fromkeys(("raise", "wounds", "critical", "messy_critical"), "great"),
}


class Chance(NamedTuple):
    outcome: str
    name: LazyText
    tone: Tone
    percent: float
    # Where its part of the bar begins.
    start: float


class Forecast(NamedTuple):
    chances: list[Chance] = []
    hints: list[str] = []


def forecast(form: MoveForm) -> Forecast:
    """For the fields as they stand, whether or not the reason is written yet."""
    data: MultiValueDict[str, object] = MultiValueDict()
    for field in form:
        value = field.value()
        if value is not None and value is not False:
            data.setlist(field.name, [str(each) for each in (value if isinstance(value, list) else [value])])
    data["reason"] = "?"
    filled = type(form)(data, table=form.table, intent=form.intent)
    if not filled.is_valid():
        return Forecast()
    try:
        declared = filled.declared()
        shares = (odds(*declared) if declared else None) or {}
        hints = filled.hints()
    except RuleError:
        return Forecast()
    chances, start = [], 0.0
    for outcome, share in shares.items():
        if share > 1e-12:
            chances.append(
                Chance(outcome, form.table.system.outcomes[outcome], TONES.get(outcome, "plain"), share * 100, start)
            )
            start += share * 100
    return Forecast(chances, hints)
