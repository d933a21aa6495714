"""Prompts that follow from how things stand. A move works them out again, for its fight and whom it touched."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet
from django.utils import timezone

from characters.models import Character
from games.models import Change, Prompt
from rolls.engine import fitness, turns
from rolls.models import Combatant
from rolls.registry import PROMPTS, Asked, Fitness

if TYPE_CHECKING:
    from rolls.engine.play import Play

FIGHT_PROMPTS = ("turn", "round")
Wanted = Mapping[tuple[Any, str], Mapping[str, Any]]


def of_state() -> list[str]:
    return [kind for kind, each in PROMPTS.items() if each.derived and kind not in FIGHT_PROMPTS]


def follow_state(play: "Play", characters: Sequence[Character]) -> None:
    if not characters:
        return
    wanted = {
        (character.pk, kind): {"for_gm": for_gm}
        for character in characters
        for kind, for_gm in play.system.awaited(character).items()
    }
    _reconcile(
        play, play.campaign.prompts.filter(kind__in=of_state(), speaker__in=[each.pk for each in characters]), wanted
    )


def follow_fitness(play: "Play", characters: Sequence[Character]) -> None:
    """A prompt that its character is in no state to answer is the GM's, for as long as that lasts."""
    by_id = {character.pk: character for character in characters}
    for prompt in play.campaign.prompts.filter(speaker__in=by_id, closed_at=None, for_gm=False):
        character, unfit = by_id[prompt.speaker_id], False
        if play.system.fitness(character) < Fitness.ABLE and not PROMPTS[prompt.kind].derived:
            offers = PROMPTS[prompt.kind].offers(Asked(prompt, character, is_gm=False))
            unfit = bool(offers) and not fitness.possible(play.system, character, offers)
        if unfit != prompt.unfit:
            Prompt.objects.filter(pk=prompt.pk).update(unfit=unfit)


def follow_fight(play: "Play") -> None:
    if not play.fight:
        return
    turns.forget_undone(play.combatants)
    for combatant in play.combatants:
        if combatant.on_hold and not play.system.fights.can_hold(play.character(combatant.speaker_id)):
            cause = Change.objects.filter(speaker=combatant.speaker_id).latest("entry").entry_id
            turns.end_hold(combatant, cause, ends_turn=True)
    stored = {each.id: _fields(each) for each in play.fight.combatants.all()}
    for combatant in play.combatants:
        if _fields(combatant) != stored[combatant.id]:
            combatant.save()
    acting = play.whose_turn()
    wanted: dict[tuple[Any, str], dict[str, Any]] = {}
    for each in acting:
        data = {"round": play.fight.round, "done": [deed["deed"] for deed in each.done], "squad": bool(each.squad)}
        wanted[each.speaker_id, "turn"] = {"data": data}
    if not (acting or play.system.fights.is_unfinished(play)):
        wanted[play.narrator.pk, "round"] = {"for_gm": True}
    _reconcile(play, play.campaign.prompts.filter(scene=play.scene, kind__in=FIGHT_PROMPTS), wanted)


def _fields(combatant: Combatant) -> tuple[object, ...]:
    return combatant.card, combatant.rank, combatant.acted, combatant.on_hold, combatant.done


def _reconcile(play: "Play", prompts: QuerySet[Prompt], wanted: Wanted) -> None:
    missing = dict(wanted)
    for prompt in prompts.filter(closed_at=None):
        fields = missing.get((prompt.speaker_id, prompt.kind))
        data = (fields or {}).get("data", {})
        if fields is None or data.get("round") != prompt.data.get("round"):
            prompt.closed_at = timezone.now()
            prompt.save(update_fields=["closed_at"])
            continue
        del missing[prompt.speaker_id, prompt.kind]
        if data != prompt.data:
            prompt.data = data
            prompt.save(update_fields=["data"])
    Prompt.objects.bulk_create(
        Prompt(campaign=play.campaign, scene=play.scene, speaker_id=speaker, kind=kind, **fields)
        for (speaker, kind), fields in missing.items()
    )
