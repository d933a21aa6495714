"""The odds under a dialog, from the same plan that its move would play."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.datastructures import MultiValueDict

from games.lazy_text import LazyText
from rolls.cards.parts import Tone
from rolls.dialogs.forms import AnyPlan, FormData, MoveForm
from rolls.engine.systems import system_of
from rules.errors import RuleError
from rules.odds import odds

NEGLIGIBLE = 1e-12


class Chance(NamedTuple):
    outcome: str
    name: LazyText
    tone: Tone
    percent: float
    # Where its part of the bar begins.
    start: float


class Forecast(NamedTuple):
    chances: Sequence[Chance] = ()
    hints: Sequence[str] = ()


def forecast(form: MoveForm) -> Forecast:
    plan = _plan_so_far(form)
    if not plan:
        return Forecast()
    if not plan.foreseen:
        return Forecast(hints=plan.hints)
    try:
        shares = odds(plan.foreseen.action.name, plan.foreseen.input) or {}
    except RuleError:
        return Forecast()
    chances, start = [], 0.0
    for key, share in shares.items():
        if share > NEGLIGIBLE:
            outcome = system_of(form.table).outcomes[key]
            chances.append(Chance(key, outcome.label, outcome.tone, share * 100, start))
            start += share * 100
    return Forecast(chances, plan.hints)


def _plan_so_far(form: MoveForm) -> AnyPlan | None:
    """For the fields as they stand, whether or not the reason is written yet."""
    if not form.setting.plan:
        return None
    data: FormData = MultiValueDict()
    for field in form:
        value = field.value()
        if isinstance(value, list):
            data.setlist(field.name, [str(each) for each in value])
        elif value is not None and value is not False:
            data[field.name] = str(value)
    data["reason"] = "?"
    filled = type(form)(data, form.setting)
    return filled.plan if filled.is_valid() else None
