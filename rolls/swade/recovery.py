"""After a blow: shaking it off, the incapacitation roll, bleeding out and first aid."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.models import Character
from characters.swade import names
from characters.swade.profile import Profile
from games.errors import Refusal
from games.fields import SpeakerField, set_speakers
from games.lazy_text import LazyText
from games.ledger.draft import Draft
from games.models import Entry
from rolls.cards.parts import name_in
from rolls.engine.chains import Chain
from rolls.engine.play import Play
from rolls.engine.table import Table
from rolls.engine.turns import done, note
from rolls.registry import KINDS, Asked, Fitness, Offer, Roll, move, prompt
from rolls.scene.offers import with_params
from rolls.swade import cards
from rolls.swade.bennies import purse_of
from rolls.swade.forms.dice import DiceForm, purpose_form
from rolls.swade.traits import begin_roll, depends_on, one_tap, trait_kind, with_modifier
from rolls.swade.turns import record_action


def _is_due(table: Table, character: Character, roll: str) -> bool:
    """In a fight these rolls come once, as the character's turn starts."""
    combatant = table.combatant(character)
    return not combatant or (combatant in table.acting and not done(table, character, roll))


def _roll_for_the_turn(play: Play, form: DiceForm, kind: str, condition: str) -> None:
    if not play.actor.state.get(condition):
        raise Refusal(_("That roll is not needed any more."))
    if not (_is_due(play, play.actor, kind) or play.reader.is_gm):
        raise Refusal(_("That roll is made once a round, as your turn starts."))
    draft = begin_roll(play, form, kind)
    depends_on(draft, play.actor, condition)
    draft.run(kind, form.roller())
    roll = play.record(draft)
    note(play, play.actor, roll, kind)


def recovery_offers(table: Table, character: Character) -> list[Offer]:
    state, offers = Profile(character).state, []
    if state.dead or state.dying:
        return []
    if state.bleeding and _is_due(table, character, "swade.bleed"):
        offers.append(one_tap("swade.bleed", character))
    if state.shaken and not state.incapacitated:
        offers += [one_tap("swade.unshake", character)] if _is_due(table, character, "swade.unshake") else []
        offers += [Offer("swade.shrug")] if purse_of(table, character) else []
    return offers


def next_steps(table: Table, chain: Chain) -> list[Offer]:
    character = table.character(chain.root.speaker_id)
    return with_params(recovery_offers(table, character), speaker=character.pk)


@move("swade.unshake", _("Spirit roll to recover"), form=purpose_form("spirit", "swade.unshake"), needs=Fitness.ABLE)
def unshake(play: Play, form: DiceForm) -> None:
    _roll_for_the_turn(play, form, "swade.unshake", "shaken")


def _settle_unshake(play: Play, draft: Draft, roll: Roll) -> None:
    if roll.result["recovered"]:
        effects.set_state(draft, roll.character, shaken=False)


@prompt("swade.vigor", _("%(name)s is incapacitated, and must roll Vigor"), derived=True)
def vigor_offers(asked: Asked) -> list[Offer]:
    return with_modifier("swade.incapacitation", asked.character)


@move(
    "swade.incapacitation",
    _("Incapacitation roll"),
    form=purpose_form("vigor", "swade.incapacitation"),
    answers=("swade.vigor",),
    unprompted=True,
    needs=Fitness.DOWN,
)
def incapacitation(play: Play, form: DiceForm) -> None:
    # An Extra rolls only if the GM cares to know its fate.
    if not (play.actor.state.get("owes_vigor") or (play.reader.is_gm and play.actor.state.get("incapacitated"))):
        raise Refusal(_("That roll is not needed any more."))
    draft = begin_roll(play, form, "swade.incapacitation")
    draft.run("swade.incapacitation", form.roller())
    play.record(draft)


def _settle_incapacitation(play: Play, draft: Draft, roll: Roll) -> None:
    result, state = roll.result, roll.character.state
    effects.set_state(draft, roll.character, owes_vigor=False)
    if result["fate"] == "dead":
        effects.set_state(draft, roll.character, dying=True)
        return
    injuries = [*state.get("injuries", []), {"injury": result["injury"], "until": result["fate"]}]
    effects.set_state(
        draft, roll.character, injuries=injuries, bleeding=state.get("bleeding", False) or result["bleeding"]
    )


def _fate(entry: Entry) -> LazyText:
    result = entry.result
    if result["fate"] == "dead":
        return _("death")
    injury = f"{names.INJURIES[result['injury']]} ({names.DURATIONS[result['fate']]})"
    return _("%(injury)s, and bleeding out") % {"injury": injury} if result["bleeding"] else injury


@prompt(
    "swade.bleeding",
    _("%(name)s is bleeding out"),
    detail=lambda asked: _("One Vigor roll for each minute of the story, until stable"),
    derived=True,
)
def bleeding_offers(asked: Asked) -> list[Offer]:
    return [one_tap("swade.bleed", asked.character), Offer("swade.heal")]


@move(
    "swade.bleed",
    _("Vigor roll against bleeding out"),
    form=purpose_form("vigor", "swade.bleed"),
    answers=("swade.bleeding",),
    unprompted=True,
    needs=Fitness.DOWN,
)
def bleed(play: Play, form: DiceForm) -> None:
    _roll_for_the_turn(play, form, "swade.bleed", "bleeding")


def _settle_bleed(play: Play, draft: Draft, roll: Roll) -> None:
    fate = roll.result["fate"]
    effects.set_state(draft, roll.character, bleeding=fate != "stable", dying=fate == "dead")


class FirstAidForm(DiceForm):
    submit = _("Roll")
    imposed_trait = "healing"

    patient = SpeakerField(label=_("Patient"))

    field_order = ["patient"]

    def prepare(self) -> None:
        super().prepare()
        if not (bleeding := patients(self.table, self.actor)):
            raise Refusal(_("Nobody else in the scene is bleeding out."))
        set_speakers(self.fields["patient"], [each.speaker for each in bleeding])
        self.warn_if_unfit()
        self.warn_if_spent()

    def declared(self) -> tuple[str, dict[str, Any]]:
        return "swade.stabilize", self.roller()


def patients(table: Table, healer: Character) -> list[Character]:
    return [each for each in table.cast if each != healer and can_be_saved(each)]


def can_be_saved(character: Character) -> bool:
    state = character.state
    return state.get("bleeding", False) and not (state.get("dying") or state.get("dead"))


def first_aid_offers(patients: Iterable[Character]) -> list[Offer]:
    return [
        Offer("swade.stabilize", _("First aid for %(name)s") % {"name": each}, {"patient": each.pk}, primary=True)
        for each in patients
    ]


@move("swade.stabilize", _("First aid"), form=FirstAidForm, needs=Fitness.ABLE)
def stabilize(play: Play, form: FirstAidForm) -> None:
    draft = begin_roll(play, form, "swade.stabilize")
    patient = play.character(form.cleaned_data["patient"].id)
    draft.detail["patient"] = draft.name(patient.speaker)
    depends_on(draft, patient, "bleeding", "dying")
    draft.run(*form.declared())
    record_action(play, draft)


def _settle_first_aid(play: Play, draft: Draft, roll: Roll) -> None:
    if roll.result["stable"]:
        effects.set_state(draft, play.character(roll.detail["patient"]), bleeding=False)


def _first_aid(entry: Entry) -> str:
    verdict = _("%(name)s is stable") if entry.result["stable"] else _("%(name)s is still bleeding")
    return verdict % {"name": name_in(entry, entry.detail["patient"])}


BLEEDING = {"dead": _("death"), "bleeding": _("holds on, still bleeding"), "stable": _("stable")}
KINDS["swade.unshake"] = trait_kind(
    _("Recovering from shaken"),
    cards.trait_card_with(lambda entry: _("no longer shaken") if entry.result["recovered"] else _("still shaken")),
    settle=_settle_unshake,
)
KINDS["swade.incapacitation"] = trait_kind(
    _("Incapacitation roll"), cards.trait_card_with(_fate), settle=_settle_incapacitation
)
KINDS["swade.bleed"] = trait_kind(
    _("Bleeding out"), cards.trait_card_with(lambda entry: BLEEDING[entry.result["fate"]]), settle=_settle_bleed
)
KINDS["swade.stabilize"] = trait_kind(_("First aid"), cards.trait_card_with(_first_aid), settle=_settle_first_aid)
