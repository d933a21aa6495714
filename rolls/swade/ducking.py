"""What each of those beside a grenade does before it goes off."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.lazy_text import LazyText
from games.models import Entry, Prompt, Relation, Scene
from rolls.engine import turns
from rolls.engine.play import Play
from rolls.engine.sequels import answers_in
from rolls.registry import GROUPS, KINDS, Asked, Fitness, Kind, Offer, move, prompt
from rolls.swade import cards
from rolls.swade.forms.dice import DiceForm, purpose_form
from rolls.swade.traits import begin_roll, trait_kind

EVADING = -2
CHOICES = ("swade.evade", "swade.hot_potato", "swade.cover", "swade.brace")
TAKEN = _("Someone has already covered the grenade or picked it up.")


@prompt("swade.duck", _("A grenade lands beside %(name)s"))
def duck_offers(asked: Asked) -> list[Offer]:
    left = _left_to_do(asked.prompt)
    return [Offer(each, primary=each == "swade.evade") for each in left]


def _left_to_do(duck: Prompt) -> list[str]:
    taken = {choice.kind for choice in choices_in(duck.scene, duck.group).values()}
    if "swade.hot_potato" in taken:
        # It has been thrown back, or is going off in someone's hand.
        return ["swade.brace"]
    possible = {
        "swade.evade": duck.data["fuse"] != "timed",
        "swade.hot_potato": duck.data["fuse"] == "normal" and "swade.cover" not in taken,
        "swade.cover": "swade.cover" not in taken,
        "swade.brace": True,
    }
    return [each for each, allowed in possible.items() if allowed]


def choices_in(scene: Scene, group: str) -> dict[str, Entry]:
    """What each victim has done, as it stands after any reroll."""
    answers = answers_in(scene, group, "swade.duck")
    return {str(each.speaker_id): chain.standing for each, chain in answers if chain.root.kind in CHOICES}


def _require(play: Play, choice: str, refusal: LazyText) -> None:
    if choice not in _left_to_do(play.answering.prompt):
        raise Refusal(refusal)


@move(
    "swade.evade",
    _("Evade"),
    form=purpose_form("agility", "swade.trait", evade=EVADING),
    answers=("swade.duck",),
    needs=Fitness.ABLE,
)
def evade(play: Play, form: DiceForm) -> None:
    _require(play, "swade.evade", _("There is no time for that."))
    draft = begin_roll(play, form, "swade.evade")
    draft.run("swade.trait", form.roller())
    play.record(draft)


class HotPotatoForm(DiceForm):
    submit = _("Roll")
    imposed_trait = "athletics"

    def declared(self) -> tuple[str, dict[str, Any]]:
        combatant = self.table.combatant(self.actor)
        return "swade.hot_potato", self.roller() | {"on_hold": bool(combatant and combatant.on_hold)}

    def hints(self) -> list[str]:
        return [*super().hints(), str(_("−4, or −2 on hold"))]


@move("swade.hot_potato", _("Throw it back"), form=HotPotatoForm, answers=("swade.duck",), needs=Fitness.ABLE)
def throw_back(play: Play, form: HotPotatoForm) -> None:
    if play.intent.terms["fuse"] != "normal":
        raise Refusal(_("There is no time for that."))
    _require(play, "swade.hot_potato", TAKEN)
    draft = begin_roll(play, form, "swade.hot_potato")
    draft.run(*form.declared())
    roll = play.record(draft)
    if (combatant := play.combatant(play.actor)) and combatant.on_hold:
        turns.end_hold(combatant, roll.id, ends_turn=True)


def _stop_waiting(play: Play, entry: Entry) -> None:
    """However it went, the others have no choice left."""
    _ready(play, Prompt.objects.get(closed_by=entry.chain_id).group)


@move("swade.cover", _("Cover it"), answers=("swade.duck",), needs=Fitness.ABLE)
def cover(play: Play) -> None:
    _require(play, "swade.cover", TAKEN)
    play.record(play.draft("swade.cover"))


@move("swade.brace", _("Do nothing"), answers=("swade.duck",), needs=Fitness.ABLE)
def brace(play: Play) -> None:
    play.record(play.draft("swade.brace"))


def _ready(play: Play, group: str) -> None:
    """The GM sets it off, which leaves time for a benny."""
    first = play.scene.prompts.filter(group=group).select_related("opened_by").earliest("id")
    asked = play.scene.prompts.filter(kind="swade.detonate", data__group=group).exists()
    if first.opened_by and not asked and not first.opened_by.links_in.filter(relation=Relation.VOIDS).exists():
        play.ask("swade.detonate", play.narrator, for_gm=True, data=first.data, opened_by=first.opened_by)


GROUPS["grenade"] = _ready


KINDS["swade.evade"] = trait_kind(
    _("Evading"),
    cards.trait_card_with(
        lambda entry: _("out of the blast") if entry.outcome == "success" else _("still in the blast")
    ),
)
KINDS["swade.hot_potato"] = trait_kind(
    _("Hot potato"),
    cards.trait_card_with(
        lambda entry: _("it is thrown back") if entry.result["returned"] else _("it goes off in the hand")
    ),
    follow=_stop_waiting,
)
KINDS["swade.cover"] = Kind(_("Covers the grenade"))
KINDS["swade.brace"] = Kind(_("Stays where the grenade fell"))
