"""Correcting and annotating a roll, and asking for that. Each is a new entry that points at the old one."""

from collections.abc import Mapping
from typing import ClassVar

from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.lazy_text import LazyText
from games.models import Entry, Relation
from rolls.cards.drawing import card_of, draws
from rolls.cards.parts import Card, joined
from rolls.catalogue import commands, details, prompts
from rolls.catalogue.base import Command, kind_of
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for, summary_of
from rolls.dialogs.forms import MoveForm, ReasonField
from rolls.dialogs.registry import CORRECTION_FORMS, DIALOGS, Dialog, dialog
from rolls.engine import follow_ups
from rolls.engine.chains import Chain
from rolls.engine.corrections import CORRECTORS
from rolls.engine.intent import Intent
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.scene.offers import mends_of

NOT_THIS_ENTRY = _("That cannot be done to this entry.")


def require_mendable(table: Table, chain: Chain, command: type[Command]) -> None:
    if command is commands.Appeal and chain.appeals().exists():
        raise Refusal(_("A correction of this roll has been asked for, and the GM has yet to answer."))
    if command not in mends_of(table.reader, chain):
        raise Refusal(NOT_THIS_ENTRY)


class MendingForm(MoveForm):
    notice: ClassVar[LazyText] = ""

    def prepare(self) -> None:
        chain = self.intent.chain
        require_mendable(self.table, chain, self.setting.command)
        # The dialog covers the card, and may have been opened far from it.
        card = card_of(chain.standing)
        self.notices.append(joined(f"{_('no.')} {chain.standing.seq}", card.title, card.verdict))
        if self.notice:
            self.notices.append(self.notice)

    def warn_of_later_entries(self) -> None:
        if later := self.intent.chain.built_on:
            notice = _(
                "Later entries were built on this roll: %(entries)s. "
                "No state will change, unless you first void those, the latest first."
            )
            if not all(kind_of(entry).voidable for entry in later):
                notice = _(
                    "Later entries were built on this roll: %(entries)s. "
                    "Not all can be voided, so no state will change. Set it by hand afterwards."
                )
            self.notices.append(notice % {"entries": ", ".join(f"{_('no.')} {entry.seq}" for entry in later)})


class CorrectionForm(MendingForm):
    """Each kind of roll extends it with the numbers that it has."""

    submit = _("Correct")

    def prepare(self) -> None:
        super().prepare()
        self.warn_of_later_entries()
        self.roll = self.intent.chain.standing


def _correction_form(intent: Intent) -> type[MoveForm]:
    if intent.chain.root.kind not in CORRECTION_FORMS:
        raise Refusal(NOT_THIS_ENTRY)
    return CORRECTION_FORMS[intent.chain.root.kind]


DIALOGS.add(commands.Correct.key(), Dialog(_correction_form))


@plays(commands.Correct)
def correct(play: Play, command: commands.Correct) -> None:
    chain = play.intent.chain
    require_mendable(play, chain, commands.Correct)
    roll = chain.standing
    correction = CORRECTORS[roll.kind](chain, command)
    was_too_late = roll.detail.stateless and not chain.built_on
    if _filled(correction.call.input) == _filled(roll.input) and not was_too_late:
        raise Refusal(_("Nothing has changed."))
    draft = follow_ups.new_version(play, chain, correction.detail, speaker=play.narrator)
    draft.pointers["corrects"] = roll.seq
    draft.link(Relation.REPLACES, roll)
    draft.run(correction.call, versions=[version.steps[0] for version in chain.versions])
    play.close(chain.appeals())
    if chain.built_on:
        draft.detail.stateless = True
    else:
        follow_ups.undo(play, draft, chain)
    play.record(draft, settle=not chain.built_on)


def _filled(input: Mapping[str, object]) -> dict[str, object]:
    """What is empty is the same as what is left out, but a target of 0 is a target."""
    return {
        key: value for key, value in input.items() if (value or (key, value) == ("target", 0)) and key != "previous"
    }


@buttons_for(prompts.Recorrect)
def recorrect_offers(asked: OpenPrompt) -> list[Offer]:
    return [Offer(commands.Correct, primary=True)]


@dialog(commands.Annotate)
class NoteForm(MendingForm):
    notice = _("Whoever sees the roll will see the note.")
    reason = ReasonField(label=_("Note"))


@plays(commands.Annotate)
def annotate(play: Play, command: commands.Annotate) -> None:
    chain = play.intent.chain
    require_mendable(play, chain, commands.Annotate)
    draft = follow_ups.follow_up(play, chain, details.Note(), speaker=play.narrator, reason=command.reason)
    draft.link(Relation.ANNOTATES, chain.standing)
    play.close(chain.appeals())
    play.record(draft)


@dialog(commands.Appeal)
class AppealForm(MendingForm):
    submit = _("Send")
    notice = _("Whoever sees the roll now will see what you ask.")
    reason = ReasonField(label=_("What should change"))


@plays(commands.Appeal)
def appeal(play: Play, command: commands.Appeal) -> None:
    chain, appellant = play.intent.chain, play.intent.voice or play.actor
    require_mendable(play, chain, commands.Appeal)
    draft = follow_ups.follow_up(play, chain, details.Appeal(), speaker=appellant, reason=command.reason)
    draft.link(Relation.ANNOTATES, chain.standing)
    play.ask(prompts.Appeal(), appellant, for_gm=True)
    play.record(draft)


@summary_of(prompts.Appeal, *prompts.REQUESTS)
def reason_of(asked: OpenPrompt) -> str:
    return asked.prompt.reason


@buttons_for(prompts.Appeal)
def appeal_offers(asked: OpenPrompt) -> list[Offer]:
    note = Offer(commands.Annotate, _("Answer with a note"))
    return [Offer(commands.Correct, primary=True), Offer(commands.Void), note]


@draws(details.Voiding, details.Note, details.Appeal)
def pointing_card(entry: Entry) -> Card:
    return Card(subtitle=_("%(kind)s · about no. %(seq)d") % {"kind": kind_of(entry).label, "seq": entry.data["root"]})
