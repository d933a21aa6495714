"""What takes a turn."""

from games.ledger.draft import Draft
from rolls.engine import turns
from rolls.engine.play import Play

# An attack, a throw or first aid. The turn goes on until its player ends it, so that they can first spend a benny.
ACTION = "action"


def record_deed(play: Play, draft: Draft, deed: str = ACTION) -> None:
    turns.note(play, play.actor, play.record(draft), deed)
