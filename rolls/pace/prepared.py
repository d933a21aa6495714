"""Prepared turns: keeping them, and playing them when their turn comes. The caller holds the campaign's lock."""

from collections.abc import Collection, Sequence
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from characters.models import Character
from games.audience import Reader, scenes_for
from games.errors import Refusal
from games.limits import POST_LENGTH
from games.models import Entry, Prompt, Scene, Seat, Speaker
from games.reading.scene_view import SceneView
from games.services.posting import Recipients, Story
from rolls.catalogue.base import MOVES, AimedCommand, Command
from rolls.catalogue.prompts import Turn
from rolls.engine import performing, turns, watermarks
from rolls.engine.intent import MoveContext
from rolls.engine.play import Play
from rolls.engine.table import Table
from rolls.models import PreparedMove, PreparedTurn
from rolls.pace import fallbacks

MOST_MOVES = 5
TOOK_THE_TURN = "prepared"


def turns_for(reader: Reader, scene: Scene) -> QuerySet[PreparedTurn]:
    """Only its author and the GMs see a prepared turn."""
    turns = scene.prepared_turns.all()
    return turns if reader.is_gm else turns.filter(author=reader.seat)


def out_of_reach(seat: Seat) -> QuerySet[PreparedTurn]:
    """The texts that it prepared in scenes that it can no longer open, as after a hand-over."""
    written = seat.prepared_turns.exclude(story="", notes="")
    return written.exclude(scene__in=scenes_for([seat])).select_related("voice")


def ready_in(scene: Scene) -> QuerySet[PreparedMove]:
    """The moves that will be played: their author still plays their character, in the fight that they were for."""
    by_its_player = Q(speaker__player=F("turn__author"))
    by_a_gm = Q(speaker__player=None, turn__author__role=Seat.Role.GM, turn__author__closed_at=None)
    return PreparedMove.objects.filter(by_its_player | by_a_gm, turn__fight__scene=scene, problem="")


def moves_of(turn: Prompt) -> list[PreparedMove]:
    return list(ready_in(turn.scene).filter(speaker=turn.speaker_id).select_related("turn"))


def command_of(move: PreparedMove) -> Command:
    return MOVES[move.name].model_validate(move.command)


def ids_in(recipients: Recipients) -> list[str] | None:
    return None if recipients.everyone else sorted(str(each.id) for each in recipients.speakers)


def move_for(speaker: Speaker, command: Command, recipients: Recipients, *, fallback: str) -> PreparedMove:
    stored = command.model_dump(mode="json")
    return PreparedMove(
        speaker=speaker, name=command.key(), command=stored, whisper_to=ids_in(recipients), fallback=fallback
    )


# Keeping


def keep(play: Play, moves: Sequence[PreparedMove], *, adding: bool = False, replacing: int | None = None) -> None:
    """In place of what their characters had prepared, unless `adding`, or `replacing` one roll. Its text is kept."""
    speakers = {move.speaker_id for move in moves}
    turn = _turn_for(play, speakers)
    theirs = PreparedMove.objects.filter(turn__scene=play.scene, speaker__in=speakers)
    if replacing:
        replaced = theirs.filter(turn=turn, id=replacing).first()
        if not replaced:
            raise Refusal(_("That roll has been played or withdrawn. Look at the scene before going ahead."))
        # The others keep their order, and are tried again if the turn could not be played.
        moves[0].id = replaced.id
        replaced.delete()
        theirs.filter(turn=turn).update(problem="")
    kept = theirs.filter(turn=turn, problem="") if adding or replacing else theirs.none()
    if kept.count() >= MOST_MOVES:
        raise Refusal(_("The limit is %(limit)d rolls in a prepared turn.") % {"limit": MOST_MOVES})
    theirs.exclude(id__in=kept).delete()
    if play.story:
        _add_words(turn, play.story)
        play.story = None
    elif not turn.has_words:
        # Text that is written for it later is for those who see its roll.
        turn.voice, turn.whisper_to = play.actor.speaker, moves[0].whisper_to
    turn.fight = play.fight
    turn.save()
    for move in moves:
        move.turn = turn
    PreparedMove.objects.bulk_create(moves)
    drop_empty_turns(play.scene)
    # The player has answered for whatever was left to be done by hand.
    play.scene.prompts.filter(closed_at=None, kind=Turn.key(), speaker__in=speakers).update(by_hand=False)


def _turn_for(play: Play, speakers: Collection[UUID]) -> PreparedTurn:
    """The one that this seat has begun for them in this fight, or a new one."""
    own = play.scene.prepared_turns.filter(author=play.seat, fight=play.fight)
    if begun := own.filter(Q(moves__speaker__in=speakers) | Q(moves=None, voice__in=speakers)).first():
        return begun
    return PreparedTurn.objects.create(scene=play.scene, author=play.seat, voice=play.actor.speaker)


def _add_words(turn: PreparedTurn, story: Story) -> None:
    assert story.speaker
    if not turn.has_words:
        turn.voice, turn.whisper_to = story.speaker, ids_in(story.recipients)
    elif (turn.voice, turn.whisper_to) != (story.speaker, ids_in(story.recipients)):
        raise Refusal(
            _("The text that you had prepared has another voice or other recipients. Post or discard that one first.")
        )
    turn.story = f"{turn.story}\n\n{story.text}".strip()
    turn.notes = f"{turn.notes}\n\n{story.notes}".strip()
    if max(len(turn.story), len(turn.notes)) > POST_LENGTH:
        message = _("With the text that you had prepared, this passes the limit of %(limit)d characters.")
        raise Refusal(message % {"limit": POST_LENGTH})


def drop_empty_turns(scene: Scene) -> None:
    scene.prepared_turns.filter(story="", notes="", moves=None).delete()


def readers_of(turn: PreparedTurn) -> Recipients:
    if turn.whisper_to is None:
        return Recipients()
    return Recipients.only(*Speaker.objects.filter(id__in=turn.whisper_to))


def take_words(turn: PreparedTurn, scene_view: SceneView) -> Story | None:
    """To post them. They are posted once."""
    if not turn.has_words:
        return None
    if turn.voice not in scene_view.voices:
        raise Refusal(
            _("The text is from %(name)s, who is no longer yours or has left the scene.") % {"name": turn.voice}
        )
    story = Story(turn.voice, readers_of(turn), turn.story, turn.notes)
    turn.story = turn.notes = ""
    turn.save()
    return story


# Playing


def targets_of(moves: Sequence[PreparedMove]) -> set[UUID]:
    commands = [command_of(move) for move in moves]
    return {id for command in commands if isinstance(command, AimedCommand) for id in command.aims()}


def play_turn(play: Play, prompt: Prompt) -> None:
    """Post the text with its rolls. Between declared actions it stops, so that each can be rerolled."""
    # A roll after the attack would close the attack's window.
    moves = sorted(moves_of(prompt), key=lambda move: issubclass(MOVES[move.name], AimedCommand))
    character = play.character(prompt.speaker_id)
    combatant = play.combatant(character)
    assert combatant
    play.story = take_words(moves[0].turn, play.scene_view)
    deeds: set[str] = set()
    for move in moves:
        command = command_of(move)
        if isinstance(command, AimedCommand):
            command = fallbacks.reaimed(play, character, command, move.fallback)
        performing.run(play, command, MoveContext(speaker=character.pk, whisper_to=_still_here(play, move.whisper_to)))
        move.delete()
        deeds = turns.deeds_in(combatant, [entry.id for entry in play.entries])
        if deeds == {turns.PART_OF_A_TURN}:
            break
    drop_empty_turns(play.scene)
    rolls = [entry for entry in play.entries if entry.is_roll and not entry.root_id]
    if rolls and not deeds:
        turns.note(play, character, rolls[-1], TOOK_THE_TURN)
    elif not deeds:
        combatant.acted = True
        watermarks.move_on(play.scene, [character.pk])


def roll_that_took_the_turn(table: Table, character: Character) -> Entry | None:
    """A prepared roll that is no action by the rules. The turn ends with it all the same."""
    combatant = table.combatant(character)
    for deed in turns.deeds(combatant) if combatant else []:
        if deed["deed"] == TOOK_THE_TURN:
            return Entry.objects.get(id=deed["entry"])
    return None


def _still_here(table: Table, ids: list[str] | None) -> list[UUID] | None:
    if ids is None:
        return None
    return [each.id for each in table.scene_view.cast if str(each.id) in ids]


def set_aside(play: Play) -> None:
    """Whoever takes their action by hand does not expect the prepared one as well, a round later."""
    ready_in(play.scene).filter(speaker=play.actor.pk).update(
        problem=_("An action was taken by hand after this was prepared.")
    )


def give_up(prompt: Prompt, problem: str) -> None:
    ready_in(prompt.scene).filter(speaker=prompt.speaker_id).update(problem=problem)
