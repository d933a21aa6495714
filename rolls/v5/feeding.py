"""Feeding: a player proposes it, and the GM grants it or has allowed it in advance."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.v5.names import MEALS
from characters.v5.profile import Profile
from characters.v5.sheet import Permissions
from games.errors import Refusal
from games.fields import set_choices
from games.models import Entry, Visibility
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, joined
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for, summary_of
from rolls.dialogs.forms import EditingForm, MoveForm
from rolls.dialogs.registry import dialog
from rolls.engine.errors import BadCommand
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.v5 import commands, details, prompts
from rolls.v5.checks import check_visibility, require_vampire
from rules.v5 import blood


def free_meals(table: Table) -> list[blood.Meal]:
    return Permissions.model_validate(table.narrator.state).free_meals


def _hunger_after(profile: Profile, meal: str) -> int:
    return blood.hunger_after(meal, profile.hunger, profile.sheet.blood_potency)


def _in_words(profile: Profile, meal: str) -> str:
    hunger = {"before": profile.hunger, "after": _hunger_after(profile, meal)}
    return joined(MEALS[meal], _("Hunger %(before)d → %(after)d") % hunger)


def _slaking(profile: Profile) -> list[str]:
    return [meal for meal in MEALS if _hunger_after(profile, meal) < profile.hunger]


def feeding_offers(profile: Profile) -> list[Offer]:
    return [Offer(commands.Feed)] if _slaking(profile) else []


def _needs_granting(table: Table, meal: str) -> bool:
    return not table.reader.is_gm and meal not in free_meals(table)


@dialog(commands.Feed)
class FeedingForm(MoveForm):
    submit = _("Feed")

    meal = forms.ChoiceField(label=_("On what"))

    def prepare(self) -> None:
        profile = Profile(self.actor)
        if not (meals := _slaking(profile)):
            raise Refusal(_("%(name)s is not hungry.") % {"name": self.actor})
        asked = [(meal, _in_words(profile, meal)) for meal in meals if _needs_granting(self.table, meal)]
        free = [(meal, _in_words(profile, meal)) for meal in meals if not _needs_granting(self.table, meal)]
        groups = [(_("At once"), free), (_("If the GM grants it"), asked)]
        # A list that started on its first meal could start on a kill.
        set_choices(self.fields["meal"], [("", "—"), *(group for group in groups if group[1])])


@plays(commands.Feed)
def feed(play: Play, command: commands.Feed) -> None:
    if command.meal not in _slaking(require_vampire(play)):
        raise BadCommand("meal", _("That would slake no Hunger."))
    if not _needs_granting(play, command.meal):
        _slake(play, command.meal)
        return
    if play.scene.prompts.filter(kind=prompts.Feeding.key(), speaker=play.actor.pk, closed_at=None).exists():
        raise Refusal(_("%(name)s has asked to feed, and the GM has yet to answer.") % {"name": play.actor})
    draft = play.draft(details.FeedingAsked(meal=command.meal))
    play.ask(prompts.Feeding(meal=command.meal), play.actor, for_gm=True)
    play.record(draft)


def _slake(play: Play, meal: str) -> None:
    draft = play.draft(details.Fed(meal=meal), visibility=check_visibility(play.actor))
    effects.set_state(draft, play.actor, hunger=_hunger_after(Profile(play.actor), meal))
    play.record(draft)


@draws(details.FeedingAsked)
def proposal_card(entry: Entry) -> Card:
    meal = MEALS[details.FeedingAsked.of(entry).meal]
    return Card(subtitle=meal, gist=joined(details.FeedingAsked.spec.label, meal))


@draws(details.Fed)
def meal_card(entry: Entry) -> Card:
    meal = MEALS[details.Fed.of(entry).meal]
    return Card(subtitle=meal, gist=joined(details.Fed.spec.label, meal))


# The GM's part


@summary_of(prompts.Feeding)
def proposal_summary(asked: OpenPrompt) -> str:
    return _in_words(Profile(asked.character), prompts.Feeding.of(asked.prompt).meal)


@buttons_for(prompts.Feeding)
def proposal_offers(asked: OpenPrompt) -> list[Offer]:
    # On a phone the button may be all that is in sight, and it could be granting a kill.
    label = _("Grant: %(meal)s") % {"meal": MEALS[prompts.Feeding.of(asked.prompt).meal]}
    return [
        Offer(commands.GrantFeeding, label, primary=True, one_tap=True),
        Offer(commands.GrantFeeding, _("Grant something else")),
    ]


@dialog(commands.GrantFeeding)
class GrantForm(MoveForm):
    meal = forms.TypedChoiceField(label=_("On what"), required=False, empty_value=None)

    def prepare(self) -> None:
        set_choices(self.fields["meal"], [(meal, _in_words(Profile(self.actor), meal)) for meal in MEALS])
        self.initial["meal"] = self.intent.terms(prompts.Feeding).meal


@plays(commands.GrantFeeding)
def grant_feeding(play: Play, command: commands.GrantFeeding) -> None:
    play.speak(play.narrator, play.intent.recipients)
    _slake(play, command.meal or play.intent.terms(prompts.Feeding).meal)


@dialog(commands.AllowFeeding)
class AllowanceForm(EditingForm):
    free_meals = forms.MultipleChoiceField(
        label=_("Players need not ask for"),
        required=False,
        choices=list(MEALS.items()),
        widget=forms.CheckboxSelectMultiple,
    )

    def prepare(self) -> None:
        self.initial["free_meals"] = free_meals(self.table)

    def audience(self) -> str:
        return str(_("It holds in every scene, until you change it."))


@plays(commands.AllowFeeding)
def allow_feeding(play: Play, command: commands.AllowFeeding) -> None:
    draft = play.draft(details.FeedingAllowed(), by=play.narrator, visibility=Visibility.PUBLIC)
    effects.set_state(draft, play.narrator, free_meals=[meal for meal in MEALS if meal in command.free_meals])
    if not draft.effects:
        raise Refusal(_("Nothing has changed."))
    play.record(draft)
