"""The GM asks for a roll and fixes its terms. Each character answers once, with the system's own dialog."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.fields import SpeakersField, set_speakers
from games.models import Entry, Visibility
from games.services.posting import Recipients
from rolls.cards.parts import Card, Line, joined, name_in
from rolls.dialogs.forms import ReasonForm, visibility_field
from rolls.engine.play import Play
from rolls.registry import Asked, Fitness, Offer, move, prompt
from rolls.systems import play_system


class RequestForm(ReasonForm):
    submit = _("Ask")

    asked = SpeakersField(label=_("Who rolls"))
    deadline = forms.DateTimeField(
        label=_("Deadline"), required=False, widget=forms.DateTimeInput({"type": "datetime-local", "class": "wide"})
    )
    visibility = visibility_field()

    def prepare(self) -> None:
        set_speakers(self.fields["asked"], self.table.scene_view.living)
        able = [each for each in self.table.cast if self.table.system.fitness(each) == Fitness.ABLE]
        self.initial["asked"] = [each.pk for each in able if each.speaker.is_pc]
        self.order_fields([name for name in self.fields if name != "deadline"])

    def clean_deadline(self) -> Any:
        if (deadline := self.cleaned_data["deadline"]) and deadline < timezone.now():
            raise forms.ValidationError(_("That moment has already passed."))
        return deadline

    def terms(self) -> dict[str, Any]:
        """What the system's dialog must not let the roller change."""
        raise NotImplementedError


def request_roll(play: Play, form: RequestForm) -> None:
    typed = form.cleaned_data
    terms = form.terms() | {"visibility": str(typed["visibility"] or Visibility.OPEN)}
    play.speak(
        play.narrator, Recipients() if terms["visibility"] == Visibility.OPEN else Recipients.only(*typed["asked"])
    )
    draft = play.draft(f"{play.campaign.system}.request", by=play.narrator, reason=typed["reason"])
    draft.detail |= {"terms": terms, "asked": [draft.name(speaker) for speaker in typed["asked"]]}
    for speaker in typed["asked"]:
        play.ask("request", play.character(speaker.id), data=terms, deadline=typed["deadline"])
    play.record(draft)


def draw_request(entry: Entry, terms: str) -> Card:
    visibility = entry.detail["terms"]["visibility"]
    subtitle = joined(_("Roll request"), None if visibility == Visibility.OPEN else Visibility(visibility).label)
    names = [name_in(entry, id) for id in entry.detail["asked"]]
    return Card(subtitle=subtitle, lines=[Line(_("Who rolls"), tags=names)], verdict=terms)


@prompt("request", _("The GM asks %(name)s for a roll"), detail=lambda asked: asked.reason)
def request_offers(asked: Asked) -> list[Offer]:
    offers = [play_system(asked.prompt.campaign.system).request_offer(asked)]
    if offers[0].one_tap:
        offers.append(replace(offers[0], label=_("Odds and options"), primary=False, one_tap=False))
    if asked.is_gm and offers[0].one_tap:
        offers.append(Offer("roll_for_the_rest", params={"roll": asked.cause.seq}))
    return offers


@move("roll_for_the_rest", _("Roll for all who have not"), on_roll=True, gm_only=True)
def roll_for_the_rest(play: Play) -> None:
    request = play.intent.chain.root
    waiting = [each for each in play.prompts if each.kind == "request" and each.opened_by_id == request.id]
    waiting = [each for each in waiting if not each.unfit]
    answers = [
        (each, play.system.request_offer(Asked(each, play.character(each.speaker_id), True))) for each in waiting
    ]
    ready = [(each, answer) for each, answer in answers if answer.one_tap]
    if not ready:
        raise Refusal(_("Nobody with a sheet is left to roll for."))
    for each, answer in ready:
        play.run(answer.move, {"prompt": each.id})
