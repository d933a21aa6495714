"""Earning and spending experience. Its log is the entries that changed it."""

from typing import NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.fields import NumberField
from characters.models import Character
from characters.sheets import MAX_ROWS
from characters.v5 import names
from characters.v5.profile import Profile
from characters.v5.sheet import MAX_XP
from games.audience import Reader
from games.errors import Refusal
from games.fields import SpeakersField, set_choices
from games.lazy_text import LazyText
from games.limits import NAME_LENGTH
from games.models import Entry, Speaker, Visibility
from games.services.posting import Recipients
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, joined, signed
from rolls.catalogue.base import kind_of
from rolls.catalogue.offers import Offer
from rolls.dialogs.forms import MoveForm, PrivateForm, ReasonField
from rolls.dialogs.registry import dialog
from rolls.engine.errors import BadCommand
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.v5 import commands, details, purchases
from rules.v5.experience import FLAT

HEADINGS = {
    "attribute": _("Attributes"),
    "skill": _("Skills"),
    "clan_discipline": _("Disciplines of the clan"),
    "discipline": _("Other disciplines"),
}
CHEAPEST = min(FLAT.values())

# Earning


def coterie(table: Table) -> list[Character]:
    """The campaign's living player characters, in this scene or not."""
    speakers = table.campaign.speakers.filter(kind=Speaker.Kind.PC, retired=False).order_by("name")
    return [each for each in table.characters(list(speakers)) if not Profile(each).state.dead]


def whisper_to(play: Play, character: Character) -> None:
    """A post would name the scene to someone who is not in it. Their private entry is still theirs to read."""
    present = [character.speaker] if character in play.cast else []
    play.speak(play.narrator, Recipients.only(*present))


def earn(play: Play, character: Character, xp: int, reason: str = "") -> None:
    """In a private entry, since it tells of the sheet."""
    whisper_to(play, character)
    draft = play.draft(details.Earned(), by=character, visibility=Visibility.PRIVATE, reason=reason)
    effects.set_state(draft, character, xp=min(MAX_XP, Profile(character).state.xp + xp))
    play.record(draft)


@dialog(commands.AwardExperience)
class AwardForm(MoveForm):
    submit = _("Give")

    reason = ReasonField(required=False)
    receivers = SpeakersField(label=_("To whom"))
    xp = NumberField(label=_("Experience"), min_value=1, max_value=commands.MAX_AWARD, initial=1, empty=1)

    def prepare(self) -> None:
        self.offer_characters("receivers", [each.speaker for each in coterie(self.table)])

    def audience(self) -> str:
        return str(_("Each is told in private."))


@plays(commands.AwardExperience)
def award(play: Play, command: commands.AwardExperience) -> None:
    for character in play.chosen(command.receivers, [each.speaker for each in coterie(play)], "receivers"):
        earn(play, character, command.xp, command.reason)


# Spending


def _affordable(profile: Profile) -> dict[str, purchases.Option]:
    if not profile.has_traits:
        return {}
    return {key: each for key, each in purchases.on_offer(profile.sheet).items() if each.cost <= profile.state.xp}


def experience_offers(profile: Profile) -> list[Offer]:
    return [Offer(commands.SpendExperience)] if profile.has_traits and profile.state.xp >= CHEAPEST else []


def _at_level(name: LazyText, level: int) -> str:
    return f"{name} {level}" if level else str(name)


@dialog(commands.SpendExperience)
class SpendingForm(PrivateForm):
    submit = _("Buy")
    sources = ("choice",)

    choice = forms.ChoiceField(label=_("What to buy"))
    skill = forms.ChoiceField(label=_("Skill"))
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)

    def prepare(self) -> None:
        profile = Profile(self.actor)
        if not (options := _affordable(profile)):
            raise Refusal(_("There is not enough experience to buy anything."))
        groups: dict[LazyText, list[tuple[str, str]]] = {}
        for key, option in options.items():
            label = joined(_at_level(option.name, option.level), _("%d XP") % option.cost)
            groups.setdefault(HEADINGS.get(option.purchase, _("Other things")), []).append((key, label))
        set_choices(self.fields["choice"], [("", "—"), *groups.items()])
        skills = sorted(names.SKILLS.items(), key=lambda skill: str(skill[1]))
        set_choices(self.fields["skill"], [("", "—"), *skills])
        self.notices.append(_("Experience to spend: %d. A purchase cannot be voided.") % profile.state.xp)
        picked = options.get(self.picked("choice"))
        if not picked or picked.purchase != "specialty":
            self.drop("skill")
        if not picked or picked.level:
            self.drop("name")


def _chosen(profile: Profile, command: commands.SpendExperience) -> purchases.Option:
    if not (option := _affordable(profile).get(command.choice)):
        raise BadCommand("choice", _("That can no longer be bought at that price."))
    if not (option.level or command.name):
        raise BadCommand("name", _("Give it a name."))
    if option.purchase == "specialty" and command.skill not in names.SKILLS:
        raise BadCommand("skill", _("Say which skill it is for."))
    return option


@plays(commands.SpendExperience)
def spend(play: Play, command: commands.SpendExperience) -> None:
    profile = Profile(play.actor)
    option, sheet = _chosen(profile, command), profile.sheet.model_copy(deep=True)
    what = purchases.apply(sheet, option, name=command.name, skill=command.skill)
    if max(len(sheet.specialties), len(sheet.disciplines), len(sheet.features)) > MAX_ROWS:
        raise Refusal(_("There is room for %(limit)d at most.") % {"limit": MAX_ROWS})
    detail = details.Bought(purchase=option.purchase, what=what, level=option.level)
    draft = play.draft(detail, visibility=Visibility.PRIVATE)
    effects.set_state(
        draft, play.actor, xp=profile.state.xp - option.cost, xp_spent=profile.state.xp_spent + option.cost
    )
    effects.set_sheet(draft, play.actor, sheet)
    if name := sheet.labels().get(what):
        draft.labels[what] = name
    # It was paid for, so the history has nothing to flag.
    draft.raised.clear()
    play.record(draft)


def _bought(entry: Entry) -> str:
    detail = details.Bought.of(entry)
    return _at_level(names.VOCABULARY.get(detail.what) or entry.words["labels"].get(detail.what, "…"), detail.level)


@draws(details.Bought)
def purchase_card(entry: Entry) -> Card:
    return Card(verdict=_bought(entry), tone="good")


# The log


class LogLine(NamedTuple):
    entry: Entry
    what: str
    change: str


def _in_the_log(entry: Entry) -> str:
    if details.Bought.is_kind_of(entry):
        return _bought(entry)
    return joined(kind_of(entry).label, entry.reason)


def log_of(reader: Reader, speaker: Speaker) -> list[LogLine]:
    """The latest first."""
    entries = reader.entries().filter(changes__speaker=speaker, changes__field="xp")
    lines = []
    for entry in entries.select_related("text", "campaign").order_by("-seq"):
        change = sum(effect.difference or 0 for effect in entry.effects if effect.field == "xp")
        lines.append(LogLine(entry, _in_the_log(entry), signed(change)))
    return lines
