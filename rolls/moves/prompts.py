"""The GM's say over prompts: dismissing one, and having a voided result worked out again."""

from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.models import Entry, Prompt, Visibility
from games.services.posting import Recipients
from rolls.cards.parts import Card, name_in
from rolls.engine.play import Play
from rolls.engine.reminders import FIGHT_PROMPTS
from rolls.registry import KINDS, PROMPTS, Asked, Kind, Offer, move, prompt


@move("dismiss", _("Dismiss"), answers=("*",), gm_only=True)
def dismiss(play: Play) -> None:
    asked = play.answering.prompt
    kind = PROMPTS[asked.kind]
    if asked.kind in FIGHT_PROMPTS or asked.kind in play.system.awaited(play.actor):
        raise Refusal(_("That follows from the character's state. Change the state instead."))
    if not kind.dismissal:
        raise Refusal(_("That cannot be dismissed."))
    if asked.kind == "recount":
        # Closing it would otherwise bring the voided result back.
        play.call_off(asked.group)
    if asked.opened_by and not kind.unannounced:
        _announce(play, asked, asked.opened_by)


def _announce(play: Play, asked: Prompt, cause: Entry) -> None:
    """To those who saw what opened the prompt, so that nobody goes on waiting for its answer."""
    hidden = cause.visibility in (Visibility.PRIVATE, Visibility.BLIND)
    play.speak(play.narrator, Recipients.only(play.actor.speaker) if hidden else play.intent.recipients)
    draft = play.draft("dismissal", by=play.narrator)
    draft.detail |= {"prompt": asked.kind, "about": draft.name(play.actor.speaker)}
    # Nothing is built on the cause, which can still be mended.
    draft.links.clear()
    play.record(draft)


def draw_dismissal(entry: Entry) -> Card:
    name = name_in(entry, entry.detail["about"])
    if entry.detail["prompt"] == "appeal":
        return Card(_("The GM turns down %(name)s's request for a correction") % {"name": name})
    return Card(subtitle=Prompt.LABELS[entry.detail["prompt"]] % {"name": name})


KINDS["dismissal"] = Kind(_("Dismissed by the GM"), draw_dismissal, voidable=False)


@prompt("recount", _("A result was voided. Mend its rolls, then work it out again"), unannounced=True)
def recount_offers(asked: Asked) -> list[Offer]:
    return [Offer("recount", primary=True)]


@move("recount", _("Work it out again"), answers=("recount",), gm_only=True)
def recount(play: Play) -> None:
    """Closing the prompt is enough: its group is then resolved afresh."""
