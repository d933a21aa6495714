"""Correcting and annotating a roll. Each is a new entry that points at the old one."""

from typing import Any, ClassVar

from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.lazy_text import LazyText
from games.models import Entry, Relation
from rolls.cards.drawing import card_of
from rolls.cards.parts import Card, joined
from rolls.dialogs.forms import CorrectionForm, MoveForm, ReasonField, warn_of_later_entries
from rolls.engine import sequels
from rolls.engine.chains import Chain
from rolls.engine.intent import Intent
from rolls.engine.play import Play
from rolls.engine.table import Table
from rolls.registry import KINDS, Asked, Kind, Offer, move, prompt
from rolls.scene import offers


def _require(move: str, table: Table, intent: Intent) -> Chain:
    if move not in [offer.move for offer in offers.for_mending(table.reader, intent.chain)]:
        raise Refusal(_("That cannot be done to this entry."))
    return intent.chain


def _name_the_roll(form: MoveForm) -> None:
    """The dialog covers the card, and may have been opened far from it."""
    roll = form.intent.chain.standing
    card = card_of(roll)
    form.notices.insert(0, joined(f"{_('no.')} {roll.seq}", card.title, card.verdict))


class MendingForm(MoveForm):
    mend: ClassVar[str]
    notice: ClassVar[LazyText] = ""

    def prepare(self) -> None:
        _require(self.mend, self.table, self.intent)
        _name_the_roll(self)
        if self.notice:
            self.notices.append(self.notice)


@prompt(
    "recorrect",
    _("A roll was corrected too late to change anything. Confirm the correction to apply it now"),
    unannounced=True,
)
def recorrect_offers(asked: Asked) -> list[Offer]:
    return [Offer("correct", primary=True)]


def correction_form(*args: Any, table: Table, intent: Intent, **kwargs: Any) -> CorrectionForm:
    """Each kind of roll has its own."""
    form_class = KINDS[_require("correct", table, intent).root.kind].correction
    assert form_class
    form = form_class(*args, table=table, intent=intent, **kwargs)
    _name_the_roll(form)
    warn_of_later_entries(form)
    return form


@move(
    "correct",
    _("Correct"),
    form=correction_form,
    answers=("appeal", "recorrect"),
    unprompted=True,
    on_roll=True,
    gm_only=True,
)
def correct(play: Play, form: CorrectionForm) -> None:
    chain = play.intent.chain
    action, input, detail = form.mended()
    overdue = chain.standing.detail.get("stateless") and not chain.built_on
    if _filled(input) == _filled(chain.standing.input) and not overdue:
        raise Refusal(_("Nothing has changed."))
    draft = sequels.new_version(play, chain, speaker=play.narrator)
    draft.detail |= detail
    draft.marks["corrects"] = chain.standing.seq
    draft.link(Relation.REPLACES, chain.standing)
    draft.run(action, input, versions=[version.data["steps"][0] for version in chain.versions])
    play.close(chain.appeals())
    if chain.built_on:
        draft.detail["stateless"] = True
    else:
        sequels.undo(play, draft, chain)
    play.record(draft, settle=not chain.built_on)


def _filled(input: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in input.items() if value and key != "previous"}


class NoteForm(MendingForm):
    mend = "annotate"
    notice = _("Whoever sees the roll will see the note.")

    reason = ReasonField(label=_("Note"))


@move("annotate", _("Add a note"), form=NoteForm, answers=("appeal",), unprompted=True, on_roll=True, gm_only=True)
def annotate(play: Play, form: NoteForm) -> None:
    draft = sequels.sequel(play, play.intent.chain, "note", speaker=play.narrator, reason=form.cleaned_data["reason"])
    draft.link(Relation.ANNOTATES, play.intent.chain.standing)
    play.close(play.intent.chain.appeals())
    play.record(draft)


class AppealForm(MendingForm):
    mend, submit = "appeal", _("Send")
    notice = _("Whoever sees the roll now will see what you ask.")

    reason = ReasonField(label=_("What should change"))

    def prepare(self) -> None:
        if self.intent.chain.appeals().exists():
            raise Refusal(_("A correction of this roll has been asked for, and the GM has yet to answer."))
        super().prepare()


@move("appeal", _("Ask for a correction"), form=AppealForm, on_roll=True, on_anyones=True)
def appeal(play: Play, form: AppealForm) -> None:
    chain, appellant = play.intent.chain, play.intent.voice or play.actor
    draft = sequels.sequel(play, chain, "appeal", speaker=appellant, reason=form.cleaned_data["reason"])
    draft.link(Relation.ANNOTATES, chain.standing)
    play.ask("appeal", appellant, for_gm=True)
    play.record(draft)


@prompt("appeal", _("%(name)s asks for a correction"), detail=lambda asked: asked.reason, dismissal=_("Turn it down"))
def appeal_offers(asked: Asked) -> list[Offer]:
    return [Offer("correct", primary=True), Offer("void"), Offer("annotate", _("Answer with a note"))]


def draw_pointing(entry: Entry) -> Card:
    return Card(
        subtitle=_("%(kind)s · about no. %(seq)d") % {"kind": KINDS[entry.kind].label, "seq": entry.data["root"]}
    )


KINDS["note"] = Kind(_("GM's note"), draw_pointing, voidable=False)
KINDS["appeal"] = Kind(_("Correction asked for"), draw_pointing, voidable=False)
