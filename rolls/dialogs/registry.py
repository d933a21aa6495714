"""Which form asks for each command. A move that has none is a plain button."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from rolls.catalogue.base import Command, KindDetail
from rolls.catalogue.registry import Registry
from rolls.dialogs.forms import MoveForm, Planner
from rolls.engine.intent import Intent

CommandT = TypeVar("CommandT", bound=Command)
FormT = TypeVar("FormT", bound=type[MoveForm])


class Dialog(NamedTuple):
    form_for: Callable[[Intent], type[MoveForm]]
    plan: Planner[Any] | None = None


DIALOGS = Registry[Dialog]("dialog")
# A correction's form depends on the kind of its roll.
CORRECTION_FORMS = Registry[type[MoveForm]]("correction form")


def dialog(*commands: type[CommandT], plan: Planner[CommandT] | None = None) -> Callable[[FormT], FormT]:
    """Register a form. With the move's own `plan`, it shows that plan's odds and refusals."""

    def register(form: FormT) -> FormT:
        for command in commands:
            DIALOGS.add(command.key(), Dialog(lambda intent: form, plan))
        return form

    return register


def correction_form(*details: type[KindDetail]) -> Callable[[FormT], FormT]:
    def register(form: FormT) -> FormT:
        for detail in details:
            CORRECTION_FORMS.add(detail.key(), form)
        return form

    return register
