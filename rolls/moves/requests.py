"""The GM asks for a roll and fixes its terms. Each character answers once, with the usual dialog."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.fields import SpeakersField
from games.models import Entry, Visibility
from games.services.posting import Recipients
from rolls.cards.parts import Card, Line, joined, name_in
from rolls.catalogue import commands, prompts
from rolls.catalogue.base import KindDetail
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for
from rolls.catalogue.registry import Registry
from rolls.dialogs.forms import ReasonForm, visibility_field
from rolls.engine import performing
from rolls.engine.intent import MoveContext
from rolls.engine.play import Play, plays
from rolls.engine.systems import SYSTEMS

# By the kind of request, the button that answers it.
ROLL_OFFERS = Registry[Callable[[OpenPrompt], Offer]]("roll")
rolls_for = ROLL_OFFERS.register


class RequestForm(ReasonForm):
    submit = _("Ask for the roll")

    asked = SpeakersField(label=_("Who rolls"))
    deadline = forms.DateTimeField(
        label=_("Deadline"), required=False, widget=forms.DateTimeInput({"type": "datetime-local"})
    )
    visibility = visibility_field()

    def prepare(self) -> None:
        self.offer_characters("asked", self.table.scene_view.living)
        self.initial["asked"] = [each.id for each in self.standing(self.table.scene_view.cast) if each.is_pc]
        self.order_fields([name for name in self.fields if name != "deadline"])

    def clean_deadline(self) -> datetime | None:
        deadline = self.cleaned_data["deadline"]
        if deadline and deadline < timezone.now():
            raise forms.ValidationError(_("That moment has already passed."))
        return deadline


def request_roll(
    play: Play,
    command: commands.RequestRoll,
    terms: prompts.Requested,
    detail: KindDetail,
    *,
    labels: Mapping[str, str] = {},
) -> None:
    characters = play.chosen(command.asked, play.scene_view.living, "asked")
    speakers = [character.speaker for character in characters]
    play.speak(play.narrator, Recipients() if terms.visibility == Visibility.OPEN else Recipients.only(*speakers))
    draft = play.draft(detail, by=play.narrator, reason=command.reason)
    draft.keep_names(*speakers)
    draft.labels |= labels
    for character in characters:
        play.ask(terms, character, deadline=command.deadline)
    play.record(draft)


def request_card(entry: Entry, asked: Sequence[str], terms: prompts.Requested, what: str) -> Card:
    secrecy = "" if terms.visibility == Visibility.OPEN else Visibility(terms.visibility).label
    names = [name_in(entry, id) for id in asked]
    return Card(subtitle=joined(_("Roll request"), secrecy), lines=[Line(_("Who rolls"), tags=names)], verdict=what)


def roll_offer(asked: OpenPrompt) -> Offer:
    return ROLL_OFFERS[asked.prompt.kind](asked)


@rolls_for(prompts.Request)
def systems_roll(asked: OpenPrompt) -> Offer:
    request_offer = SYSTEMS[asked.prompt.campaign.system].request_offer
    assert request_offer
    return request_offer(asked)


@buttons_for(*prompts.REQUESTS)
def request_offers(asked: OpenPrompt) -> list[Offer]:
    roll = roll_offer(asked)
    offers = [roll]
    if roll.one_tap:
        offers.append(replace(roll, label=_("See the odds"), primary=False, one_tap=False))
    if roll.one_tap and asked.is_gm:
        offers.append(Offer(commands.RollForTheRest, params={"roll": asked.cause.seq}))
    return offers


@plays(commands.RollForTheRest)
def roll_for_the_rest(play: Play, command: commands.RollForTheRest) -> None:
    request, ready = play.intent.chain.root, []
    for prompt in play.prompts:
        if prompt.kind in ROLL_OFFERS and prompt.opened_by_id == request.id and not prompt.unfit:
            offer = roll_offer(OpenPrompt(prompt, play.character(prompt.speaker_id), is_gm=True))
            if offer.one_tap:
                ready.append((prompt, offer))
    if not ready:
        raise Refusal(_("Nobody with a sheet is left to roll for."))
    for prompt, offer in ready:
        performing.run(play, offer.command(), MoveContext(prompt=prompt.id))
