"""The GM's say over prompts: dismissing one, and having a voided result worked out again."""

from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import Entry, Prompt, Visibility
from games.services.posting import Recipients
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, name_in
from rolls.catalogue import commands, details, prompts
from rolls.catalogue.base import prompt_kind_of
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for
from rolls.catalogue.prompts import FIGHT_PROMPTS
from rolls.engine.play import Play, plays


@plays(commands.Dismiss)
def dismiss(play: Play, command: commands.Dismiss) -> None:
    prompt = play.answering.prompt
    kind = prompt_kind_of(prompt)
    still_due = [due.terms.key() for due in play.system.due(play.actor)]
    if prompt.kind in (*FIGHT_PROMPTS, *still_due):
        raise Refusal(_("That follows from the character's state. Change the state instead."))
    if not kind.dismissal:
        raise Refusal(_("That cannot be dismissed."))
    if prompt.kind == prompts.Recount.key():
        # Closing it would otherwise bring the voided result back.
        play.call_off(prompt.group)
    if prompt.opened_by and not kind.unannounced:
        _announce(play, prompt, prompt.opened_by)


def _announce(play: Play, prompt: Prompt, cause: Entry) -> None:
    """To those who saw what opened the prompt, so that nobody goes on waiting for its answer."""
    hidden = cause.visibility in (Visibility.PRIVATE, Visibility.BLIND)
    play.speak(play.narrator, Recipients.only(play.actor.speaker) if hidden else play.intent.recipients)
    draft = play.draft(details.Dismissal(prompt=prompt.kind, about=str(play.actor.pk)), by=play.narrator)
    draft.keep_names(play.actor.speaker)
    # Nothing is built on the cause, which can still be mended.
    draft.links.clear()
    play.record(draft)


@draws(details.Dismissal)
def dismissal_card(entry: Entry) -> Card:
    detail = details.Dismissal.of(entry)
    name = name_in(entry, detail.about)
    if detail.prompt == prompts.Appeal.key():
        return Card(_("The GM turns down %(name)s's request for a correction") % {"name": name})
    return Card(subtitle=Prompt.LABELS[detail.prompt] % {"name": name})


@buttons_for(prompts.Recount)
def recount_offers(asked: OpenPrompt) -> list[Offer]:
    return [Offer(commands.Recount, primary=True)]


@plays(commands.Recount)
def recount(play: Play, command: commands.Recount) -> None:
    """Closing the prompt is enough: its group is then resolved afresh."""
