"""A button acts only on the state that it was drawn for. Each says how much of the ledger its page had seen."""

from django.utils.translation import gettext as _

from games.models import Entry, Scene, Visibility
from rolls.catalogue.base import Move, prompt_kind_of
from rolls.engine import watermarks
from rolls.engine.errors import Stale
from rolls.engine.intent import Intent


def require_fresh(scene: Scene, move: Move, intent: Intent, seen: int | None) -> None:
    if seen is None or _answers_once(intent):
        return
    events = watermarks.events_after(scene, _subject(intent), seen)
    if move.name in events:
        raise Stale(_("That has just been done. Look at the scene before doing it again."))
    if watermarks.MOVED_ON in events and not intent.prompt:
        raise Stale(_("The fight has moved on since this was opened. Look at the scene before going ahead."))


def remember(scene: Scene, move: Move, intent: Intent, entry: Entry) -> None:
    # A player must not learn of a roll that the GM made for them in secret.
    in_secret = entry.visibility == Visibility.BLIND and entry.by_proxy
    if not in_secret:
        watermarks.mark(scene, move.name, [_subject(intent)], entry.seq)


def _answers_once(intent: Intent) -> bool:
    """Such a prompt closes with its answer, which is binding enough."""
    return intent.prompt is not None and not prompt_kind_of(intent.prompt).derived


def _subject(intent: Intent) -> object:
    return intent.chain.root.seq if intent.roll else intent.actor.pk
