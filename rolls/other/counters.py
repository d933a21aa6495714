"""A counter's changes are entries. Its player makes them, since the site knows no rule that would."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.models import Character
from characters.other.forms import CountField
from characters.other.profile import Profile, Reading
from games.errors import Refusal
from games.fields import set_choices
from games.models import Entry, Visibility
from games.services.posting import Recipients
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, signed
from rolls.dialogs.forms import MoveForm, ReasonField
from rolls.dialogs.registry import dialog
from rolls.engine.errors import BadCommand
from rolls.engine.play import Play, plays
from rolls.other import commands, details
from rules.limits import MAX_NUMBER

LOSES, GAINS = "loses", "gains"


def _reading(character: Character, id: str) -> Reading | None:
    return next((each for each in Profile(character).counters if each.counter.id == id), None)


@dialog(commands.ChangeCounter)
class CounterForm(MoveForm):
    submit = _("Note it")
    sources = ("counter",)
    side_by_side = [("direction", "amount")]

    counter = forms.ChoiceField(label=_("Counter"))
    direction = forms.ChoiceField(
        label=_("What happens"), choices=[(LOSES, _("It goes down")), (GAINS, _("It goes up"))]
    )
    amount = CountField(label=_("By how much"), required=True)
    reason = ReasonField(required=False)

    def prepare(self) -> None:
        counters = Profile(self.actor).counters
        if not counters:
            raise Refusal(_("%(name)s has no counters. Add one on the sheet.") % {"name": self.actor})
        set_choices(self.fields["counter"], [(each.counter.id, str(each)) for each in counters])
        self.fields["amount"].widget.attrs["inputmode"] = "numeric"

    def audience(self) -> str:
        reading = _reading(self.actor, self.picked("counter"))
        if reading and reading.counter.shown:
            return super().audience()
        names = Recipients.only(self.actor.speaker).names
        return _("The details and the reason are only for %(names)s") % {"names": names}

    def check(self) -> None:
        """A sign may be typed too, but it must not say the opposite."""
        typed, direction = str(self["amount"].data).strip(), self.cleaned_data["direction"]
        if (typed.startswith("+") and direction == LOSES) or (self.cleaned_data["amount"] < 0 and direction == GAINS):
            self.add_error("amount", _("Its sign says the opposite of «What happens». Make them agree."))

    def values(self) -> dict[str, object]:
        amount = abs(self.cleaned_data["amount"])
        return super().values() | {"change": amount if self.cleaned_data["direction"] == GAINS else -amount}


@plays(commands.ChangeCounter)
def change_counter(play: Play, command: commands.ChangeCounter) -> None:
    reading = _reading(play.actor, command.counter)
    if not reading:
        raise BadCommand("counter", _("That counter is no longer on the sheet."))
    counter, value = reading
    most = MAX_NUMBER if counter.maximum is None else max(counter.maximum, value)
    changed = max(-MAX_NUMBER, min(value + command.change, most))
    if changed == value:
        raise Refusal(_("Nothing has changed: it stays at %(value)d.") % {"value": value})
    play.speak(play.actor, play.intent.recipients)
    visibility = Visibility.OPEN if counter.shown else Visibility.PRIVATE
    draft = play.draft(details.CounterChanged(), visibility=visibility, reason=command.reason)
    draft.labels[counter.id] = counter.name
    effects.set_state(draft, play.actor, **{counter.field: changed})
    play.record(draft)


@draws(details.CounterChanged)
def counter_card(entry: Entry) -> Card:
    [effect] = entry.effects
    name = next(iter(entry.words["labels"].values()), "…")
    return Card(gist=f"{name} {signed(effect.difference or 0)}", upshot=f"{effect.before} → {effect.after}")
