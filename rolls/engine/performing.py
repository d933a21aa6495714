"""The one path from a command to the ledger: lock, check the right to act, play, and bring the rest up to date."""

from collections.abc import Callable, Mapping

from django.utils.translation import gettext as _

from characters import effects
from characters.rule_errors import BEYOND_THE_RULES, explain
from games.audience import Reader
from games.errors import Refusal
from games.ledger.shapes import Automatic
from games.locking import once, stamp
from games.models import Post, Prompt, Scene, Seat
from games.reading.scene_view import SceneView
from games.services.prompts import route_prompts
from rolls.catalogue.base import AimedCommand, Command, Move
from rolls.engine import reminders, staleness
from rolls.engine.intent import Intent, MoveContext
from rolls.engine.play import AFTER_MOVES, HANDLERS, RESOLVERS, Play
from rolls.models import PreparedMove
from rules.errors import RuleError


def perform(
    *, seat: Seat, scene: Scene, nonce: str, command: Command, context: MoveContext, paced: bool = True
) -> Post | None:
    """Carry out a command as one transaction, and give the post that it made, if any."""
    # A page that has caught up may send the same move again, having seen more.
    where = context.model_dump(mode="json", exclude={"seen"})
    sent = {"nonce": nonce, "move": command.key(), "command": command.model_dump(mode="json"), "context": where}
    return play_once(seat=seat, scene=scene, sent=sent, moves=lambda play: run(play, command, context), paced=paced)


def play_once(
    *, seat: Seat, scene: Scene, sent: Mapping[str, object], moves: Callable[[Play], None], paced: bool
) -> Post | None:
    """Make moves under the campaign's lock, unless `sent`, which holds the nonce, has been carried out already."""

    def act(seat: Seat, nonce: str) -> Post | None:
        play = Play(SceneView(Reader(seat), scene), nonce)
        moves(play)
        return finish(play)

    try:
        return once(seat=seat, fields={**sent, "scene": scene.id}, act=act, paced=paced)
    except RuleError as error:
        raise Refusal(BEYOND_THE_RULES if error.code == "invalid_input" else explain(error)) from None


def run(play: Play, command: Command, context: MoveContext) -> None:
    intent = allow(play, command.spec, context)
    carry_out(play, command, intent)


def allow(play: Play, move: Move, context: MoveContext) -> Intent:
    intent = Intent.read(play, move, context)
    staleness.require_fresh(play.scene, move, intent, context.seen)
    return intent


def carry_out(play: Play, command: Command, intent: Intent) -> None:
    play.begin(intent)
    if play.fight and play.automatic in (None, Automatic.PREPARED):
        reminders.note_play(play.fight)
    if play.fight and isinstance(command, AimedCommand) and not play.automatic:
        overtaken = PreparedMove.objects.filter(turn__fight=play.fight, speaker=intent.actor.pk, problem="")
        overtaken.update(problem=_("An attack was made by hand after this was prepared."))
    if intent.prompt and intent.prompt.kind in reminders.of_state():
        # It stays for as long as the state calls for it.
        play.touched.add(str(intent.prompt.speaker_id))
    elif intent.prompt:
        play.close(Prompt.objects.filter(pk=intent.prompt.pk))
    written = len(play.entries)
    HANDLERS[command.key()](play, command)
    play.post_story_alone()
    play.end()
    if len(play.entries) > written:
        staleness.remember(play.scene, command.spec, intent, play.entries[written])


def finish(play: Play) -> Post | None:
    if play.automatic and play.groups:
        # Whatever set it off, the result of an opposed roll is nobody's choice.
        play.automatic = Automatic.FORCED
    _resolve_groups(play)
    reminders.follow_conditions(play)
    touched = sorted((play.character(id) for id in play.touched), key=str)
    effects.store(play.sheets, touched)
    reminders.follow_state(play, touched)
    reminders.follow_fight(play)
    if play.campaign.system in AFTER_MOVES:
        AFTER_MOVES[play.campaign.system](play)
        play.end()
    if play.by_hand:
        reminders.leave_by_hand(play)
    concerned = [play.character(id) for id in play.touched | play.prompted]
    if concerned:
        reminders.follow_fitness(play, concerned)
    if concerned or (play.fight and play.scene.closed):
        route_prompts(play.scene)
    for post in play.posts:
        if post.speaker and post.shown != post.speaker.shown:
            post.shown = post.speaker.shown
            post.save(update_fields=["shown"])
    first = play.posts[0] if play.posts else None
    # If a whisper is all that happened, only its readers' pages may be told that there is news.
    only_a_whisper = len(play.posts) == 1 and not (play.posts[0].to_everyone or touched or play.prompts_changed)
    stamp(play.campaign, first if only_a_whisper else None)
    return first


def _resolve_groups(play: Play) -> None:
    while play.groups:
        group = play.groups.pop(0)
        if not play.scene.prompts.filter(group=group, closed_at=None).exists():
            name, _colon, _id = group.partition(":")
            RESOLVERS[name](play, group)
            play.end()
