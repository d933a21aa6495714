"""Voiding a roll: what it will change, and doing it."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext_lazy as _

from characters import wording
from games.ledger.draft import Draft
from games.ledger.format import digest
from games.models import Entry, Prompt, Relation, Visibility
from rolls.dialogs.forms import ReasonForm, warn_of_later_entries
from rolls.engine import sequels, turns
from rolls.engine.chains import REMARKS, Chain, voided
from rolls.engine.play import Play
from rolls.engine.refunds import refund
from rolls.engine.staleness import Stale
from rolls.engine.table import Table
from rolls.moves.mending import MendingForm, draw_pointing
from rolls.registry import KINDS, PROMPTS, Kind, move


class VoidForm(MendingForm, ReasonForm):
    mend, submit = "void", _("Void")
    notice = _("It stays in the record, struck out, with its rerolls and corrections.")

    def prepare(self) -> None:
        super().prepare()
        warn_of_later_entries(self)
        self.consequences = consequences(self.table, self.intent.chain) or [_("No character's state changes.")]

    def carried(self) -> dict[str, str]:
        return {"foreseen": digest("void", "\n".join(map(str, self.consequences)))}

    @property
    def is_as_foreseen(self) -> bool:
        return self.given.get("foreseen") in (None, self.carried()["foreseen"])


def consequences(table: Table, chain: Chain) -> list[str]:
    lines = [] if chain.built_on else _state_changes(table, chain)
    ids = [entry.id for entry in chain.entries]
    for combatant in table.combatants:
        name = {"name": table.character(combatant.speaker_id)}
        deeds = turns.deeds_of(combatant, ids)
        if turns.HOLD_ENDED in deeds:
            lines.append(_("%(name)s is on hold again.") % name)
        elif deeds:
            lines.append(_("It stops counting as part of %(name)s's turn.") % name)
    for prompt in Prompt.objects.filter(opened_by__in=chain.entries, closed_at=None).select_related("speaker"):
        lines.append(_("Withdrawn: %(what)s.") % {"what": prompt.label})
        if prompt.group and _is_awaited_last(prompt, chain):
            lines.append(str(_("The rolls that waited for it go ahead, and pay any rouse check that they owe.")))
    if not chain.built_on:
        lines += [_("Pending again: %(what)s.") % {"what": prompt.label} for prompt in _answered_by(chain)]
    return lines


def _state_changes(table: Table, chain: Chain) -> list[str]:
    # The characters of a table of its own, which is thrown away.
    copy = Table(table.scene_view)
    draft = Draft(seat=table.reader.seat, kind="void", visibility=Visibility.PRIVATE)
    sequels.put_back(copy, draft, chain)
    refund(copy, draft, chain.entries)
    table.system.let_go(copy, draft)
    names = {str(each.pk): str(each) for each in copy.cast} | draft.names
    lines = [
        f"{copy.character(effect['character'])} · {change}"
        for effect in draft.effects
        for change in wording.change_names(table.sheets, effect, names)
    ]
    for combatant in copy.combatants:
        character = copy.character(combatant.speaker_id)
        if combatant.on_hold and not table.system.fights.can_hold(character):
            lines.append(_("%(name)s is no longer on hold, and loses this round's turn.") % {"name": character})
    return lines


def _is_awaited_last(prompt: Prompt, chain: Chain) -> bool:
    """Whether its group has other rolls, and nothing else to wait for."""
    others = Prompt.objects.filter(scene=prompt.scene_id, group=prompt.group).exclude(opened_by__in=chain.entries)
    return others.exists() and not others.filter(closed_at=None).exists()


@move("void", _("Void"), form=VoidForm, answers=("appeal",), unprompted=True, on_roll=True, gm_only=True)
def void(play: Play, form: VoidForm) -> None:
    if not form.is_as_foreseen:
        raise Stale(_("Play has gone on, and voiding it would now change something else. Check the list again."))
    chain = play.intent.chain
    draft = sequels.sequel(play, chain, "void", speaker=play.narrator, reason=form.cleaned_data["reason"])
    # What was paid in private is given back in private.
    private = [] if draft.visibility == Visibility.PRIVATE else _private_entries(chain)
    if chain.built_on:
        draft.detail["stateless"] = True
        sequels.withdraw(play, chain)
    else:
        sequels.undo(play, draft, chain)
        refund(play, draft, [entry for entry in chain.entries if entry not in private])
        _ask_again(play, chain)
    play.close(chain.appeals())
    draft.links = [(Relation.VOIDS, entry) for entry in chain.entries if entry.kind not in REMARKS]
    play.record(draft)
    if private and not chain.built_on:
        in_private = play.draft("state", visibility=Visibility.PRIVATE, root=chain.root)
        refund(play, in_private, private)
        if in_private.effects:
            play.record(in_private)


def _private_entries(chain: Chain) -> list[Entry]:
    return [entry for entry in chain.entries if entry.visibility == Visibility.PRIVATE]


def _answered_by(chain: Chain) -> QuerySet[Prompt]:
    cause_stands = Exists(Entry.objects.filter(~voided(), id=OuterRef("opened_by")))
    kinds = [kind for kind, each in PROMPTS.items() if not each.derived]
    return Prompt.objects.filter(cause_stands, closed_by=chain.root, kind__in=kinds).select_related("speaker")


def _ask_again(play: Play, chain: Chain) -> None:
    """Whatever the voided entry answered is waiting for an answer again."""
    for answered in _answered_by(chain):
        cause = answered.opened_by and Chain.of(answered.opened_by).standing
        if cause and cause.detail.get("stateless") and not answered.group:
            # The prompt holds the numbers from before the correction.
            play.close(Prompt.objects.filter(opened_by=cause, kind="recorrect"))
            play.ask("recorrect", play.character(cause.speaker_id), for_gm=True, opened_by=cause)
        else:
            play.ask_again(answered)
    if group := chain.root.detail.get("resolves"):
        play.ask("recount", play.narrator, for_gm=True, group=group)


KINDS["void"] = Kind(_("Voiding"), draw_pointing, voidable=False)
