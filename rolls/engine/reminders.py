"""Prompts that follow from how things stand. A move works them out again, for its fight and whom it touched."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils import timezone

from characters.models import Character
from games.ledger.shapes import Automatic
from games.models import Change, Prompt
from games.services.posting import Recipients
from rolls.catalogue import details, prompts
from rolls.catalogue.base import PROMPTS, Fitness, Terms, prompt_kind_of
from rolls.catalogue.offers import BUTTONS, OpenPrompt
from rolls.catalogue.prompts import FIGHT_PROMPTS
from rolls.engine import conditions, fitness, order, turns
from rolls.engine.play import Play
from rolls.engine.systems import fight_rules
from rolls.models import Combatant, Fight

COMBATANT_STATE = ("card", "rank", "acted", "on_hold", "done")


def of_state() -> list[str]:
    return [name for name, terms in PROMPTS.items() if terms.spec.derived and name not in FIGHT_PROMPTS]


def follow_state(play: Play, characters: Sequence[Character]) -> None:
    if not characters:
        return
    wanted = []
    for character in characters:
        for due in play.system.due(character):
            wanted.append(_prompt(play, due.terms(), character, for_gm=due.for_gm))
    existing = play.campaign.prompts.filter(kind__in=of_state(), speaker__in=[each.pk for each in characters])
    _reconcile(existing, wanted)


def follow_conditions(play: Play) -> None:
    """Record the end of those that have run out."""
    left = {}
    for speaker in play.scene_view.cast:
        if speaker.shown.get("conditions"):
            bearer = play.character(speaker.id)
            if (in_force := conditions.in_force(play, bearer)) != conditions.conditions_of(bearer):
                left[bearer] = in_force
    if not left:
        return
    play.automatic = Automatic.FORCED
    play.speak(play.narrator, Recipients())
    draft = play.draft(details.Lapsed(), by=play.narrator)
    for bearer, in_force in left.items():
        conditions.set_conditions(draft, bearer, in_force)
    play.record(draft)


def follow_fitness(play: Play, characters: Sequence[Character]) -> None:
    """A prompt that its character is in no state to answer is the GM's, for as long as that lasts."""
    by_id = {character.pk: character for character in characters}
    for prompt in play.campaign.prompts.filter(speaker__in=by_id, closed_at=None, for_gm=False):
        character, unfit = by_id[prompt.speaker_id], False
        if play.system.fitness(character) < Fitness.ABLE and not prompt_kind_of(prompt).derived:
            offers = BUTTONS[prompt.kind](OpenPrompt(prompt, character, is_gm=False))
            unfit = bool(offers) and not fitness.possible(play.system, character, offers)
        if unfit != prompt.unfit:
            Prompt.objects.filter(pk=prompt.pk).update(unfit=unfit)


def follow_fight(play: Play) -> None:
    if not play.fight:
        return
    rules = fight_rules(play.campaign.system)
    turns.forget_undone(play.combatants)
    stored = {each.id: _state(each) for each in play.fight.combatants.all()}
    for combatant in play.combatants:
        if combatant.on_hold and not rules.can_hold(play.character(combatant.speaker_id)):
            cause = Change.objects.filter(speaker=combatant.speaker_id).latest("entry").entry_id
            turns.end_hold(combatant, cause, ends_turn=True)
        if _state(combatant) != stored[combatant.id]:
            combatant.save()
    wanted = []
    for combatant in order.acting(play):
        done = [deed["deed"] for deed in turns.deeds(combatant)]
        turn = prompts.Turn(round=play.fight.round, done=done, squad=bool(combatant.squad))
        wanted.append(_prompt(play, turn, play.character(combatant.speaker_id)))
    if not (wanted or rules.is_unfinished(play)):
        wanted.append(_prompt(play, prompts.Round(), play.narrator, for_gm=True))
    _reconcile(play.campaign.prompts.filter(scene=play.scene, kind__in=FIGHT_PROMPTS), wanted)


def note_play(fight: Fight) -> None:
    if fight.idle:
        fight.idle = False
        fight.save(update_fields=["idle"])


def leave_by_hand(play: Play) -> None:
    """What was voided must not happen again by itself. Their time to answer starts afresh."""
    theirs = play.scene.prompts.filter(closed_at=None, speaker__in=play.by_hand)
    theirs.update(by_hand=True, due_at=None, time_left=None, lapsed=False)


def _state(combatant: Combatant) -> list[object]:
    return [getattr(combatant, field) for field in COMBATANT_STATE]


def _prompt(play: Play, terms: Terms, character: Character, *, for_gm: bool = False) -> Prompt:
    return Prompt(
        campaign=play.campaign,
        scene=play.scene,
        speaker=character.speaker,
        kind=terms.key(),
        data=terms.stored(),
        for_gm=for_gm,
    )


def _identity(prompt: Prompt) -> tuple[object, ...]:
    """A turn in another round is another prompt, so that the old one's buttons do nothing."""
    round = prompts.Turn.of(prompt).round if prompt.kind == prompts.Turn.key() else None
    return prompt.speaker_id, prompt.kind, round


def _reconcile(existing: QuerySet[Prompt], wanted: list[Prompt]) -> None:
    missing = {_identity(prompt): prompt for prompt in wanted}
    for prompt in existing.filter(closed_at=None):
        fresh = missing.pop(_identity(prompt), None)
        if not fresh:
            prompt.closed_at = timezone.now()
            prompt.save(update_fields=["closed_at"])
        elif fresh.data != prompt.data:
            # The turn has moved on from whatever was left to be done by hand.
            prompt.data, prompt.by_hand = fresh.data, False
            prompt.save(update_fields=["data", "by_hand"])
    Prompt.objects.bulk_create(missing.values())
