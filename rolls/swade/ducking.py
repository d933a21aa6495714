"""What each of those beside a grenade does before it goes off."""

from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.lazy_text import LazyText
from games.models import Entry, Prompt, Relation, Scene
from rolls.catalogue.base import Command
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for
from rolls.engine import turns
from rolls.engine.follow_ups import answers_in
from rolls.engine.play import Play, follows, plays, resolves
from rolls.swade import commands, details, prompts
from rolls.swade.traits import plan_purpose

NO_TIME = _("There is no time for that.")
TAKEN = _("Someone has already covered the grenade or picked it up.")


@buttons_for(prompts.Duck)
def duck_offers(asked: OpenPrompt) -> list[Offer]:
    return [Offer(command, primary=command is commands.Evade) for command in left_to_do(asked.prompt)]


def left_to_do(duck: Prompt) -> list[type[Command]]:
    taken, fuse = choices_in(duck.scene, duck.group).values(), prompts.Duck.of(duck).fuse
    if any(details.HotPotato.is_kind_of(choice) for choice in taken):
        # It has been thrown back, or is going off in someone's hand.
        return [commands.Brace]
    is_covered = any(details.Cover.is_kind_of(choice) for choice in taken)
    left: list[type[Command]] = []
    if fuse != "timed":
        left.append(commands.Evade)
    if fuse == "normal" and not is_covered:
        left.append(commands.HotPotato)
    if not is_covered:
        left.append(commands.Cover)
    return [*left, commands.Brace]


def choices_in(scene: Scene, group: str) -> dict[str, Entry]:
    """What each victim has done, as it stands after any reroll."""
    answers = answers_in(scene, group, prompts.Duck)
    return {str(each.speaker_id): chain.standing for each, chain in answers if details.Choice.is_kind_of(chain.root)}


def _require(play: Play, command: Command, refusal: LazyText) -> None:
    if type(command) not in left_to_do(play.answering.prompt):
        raise Refusal(refusal)


@plays(commands.Evade)
def evade(play: Play, command: commands.Evade) -> None:
    _require(play, command, NO_TIME)
    draft = play.roll(plan_purpose(play, play.intent, command))
    play.record(draft)


@plays(commands.HotPotato)
def throw_back(play: Play, command: commands.HotPotato) -> None:
    _require(play, command, TAKEN if play.intent.terms(prompts.Duck).fuse == "normal" else NO_TIME)
    draft = play.roll(plan_purpose(play, play.intent, command))
    roll = play.record(draft)
    combatant = play.combatant(play.actor)
    if combatant and combatant.on_hold:
        turns.end_hold(combatant, roll.id, ends_turn=True)


@follows(details.HotPotato)
def stop_waiting(play: Play, roll: Entry) -> None:
    """However it went, the others have no choice left."""
    ask_to_set_it_off(play, Prompt.objects.get(closed_by=roll.chain_id).group)


@plays(commands.Cover)
def cover(play: Play, command: commands.Cover) -> None:
    _require(play, command, TAKEN)
    play.announce(details.Cover())


@plays(commands.Brace)
def brace(play: Play, command: commands.Brace) -> None:
    play.announce(details.Brace())


@resolves(prompts.GRENADE)
def ask_to_set_it_off(play: Play, group: str) -> None:
    """The GM sets it off, which leaves time for a benny."""
    first = play.scene.prompts.filter(group=group).select_related("opened_by").earliest("id")
    asked = play.scene.prompts.filter(kind=prompts.Detonate.key(), data__group=group).exists()
    if first.opened_by and not asked and not first.opened_by.links_in.filter(relation=Relation.VOIDS).exists():
        play.ask(prompts.Detonate.of(first), play.narrator, for_gm=True, opened_by=first.opened_by)
