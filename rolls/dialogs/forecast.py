"""The odds under a dialog, from the same plan that its move would play."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from games.form_data import FormData
from games.lazy_text import LazyText
from rolls.cards.parts import Tone
from rolls.dialogs.forms import MoveForm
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
    # The chances in one line, as the system puts them.
    summary: str = ""
    hints: Sequence[str] = ()
    # Why the roll cannot be made as it stands.
    objection: str = ""


def forecast(form: MoveForm) -> Forecast:
    if not form.setting.plan:
        return Forecast()
    filled = form if form.is_bound else _as_if_sent(form)
    # A form is tried out whether or not its reason is written yet.
    filled.is_valid()
    plan = filled.plan
    if not plan:
        return Forecast(objection=filled.objection)
    try:
        shares = plan.foreseen and odds(plan.foreseen.action.name, plan.foreseen.input)
    except RuleError:
        return Forecast()
    if not shares:
        return Forecast(hints=plan.hints)
    system, chances, start = system_of(form.table), [], 0.0
    for key, share in shares.items():
        if share > NEGLIGIBLE:
            outcome = system.outcomes[key]
            chances.append(Chance(key, outcome.label, outcome.tone, share * 100, start))
            start += share * 100
    in_words = plan.odds_in_words or system.odds_in_words
    return Forecast(chances, in_words(shares), plan.hints)


def _as_if_sent(form: MoveForm) -> MoveForm:
    data: FormData = MultiValueDict()
    for field in form:
        value = field.value()
        if isinstance(value, list):
            data.setlist(field.name, [str(each) for each in value])
        elif value is not None and value is not False:
            data[field.name] = str(value)
    return type(form)(data, form.setting)


def percentage(chance: float, *, is_certain: bool = False) -> str:
    """Whole, and never rounded to nothing or to a certainty."""
    percent = round(chance * 100)
    if percent < 1:
        return _("under 1%")
    if percent > 99 and not is_certain:
        return _("over 99%")
    return _("%(percent)d%%") % {"percent": percent}


def how_often(shares: Mapping[str, float], *outcomes: str) -> str:
    """The percentage of rolls that end in any of these outcomes."""
    chance = sum(share for outcome, share in shares.items() if outcome in outcomes)
    could_be_otherwise = any(share for outcome, share in shares.items() if outcome not in outcomes)
    return percentage(chance, is_certain=not could_be_otherwise)
