"""Voiding a roll: what it will change, and doing it."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext_lazy as _

from characters import wording
from games.ledger.draft import Draft
from games.ledger.format import digest
from games.models import Entry, Prompt, Relation, Visibility
from rolls.catalogue import commands, details, prompts
from rolls.catalogue.base import PROMPTS
from rolls.catalogue.details import REMARKS
from rolls.dialogs.forms import ReasonForm
from rolls.dialogs.registry import dialog
from rolls.engine import follow_ups, turns
from rolls.engine.chains import Chain, voided
from rolls.engine.errors import Stale
from rolls.engine.play import Play, plays
from rolls.engine.refunds import refund
from rolls.engine.systems import fight_rules, system_of
from rolls.engine.table import Table
from rolls.moves.mending import MendingForm, require_mendable


@dialog(commands.Void)
class VoidForm(MendingForm, ReasonForm):
    submit = _("Void")
    notice = _("It stays in the record, struck out, with its rerolls and corrections.")

    def prepare(self) -> None:
        super().prepare()
        self.warn_of_later_entries()
        self.changes = consequences(self.table, self.intent.chain)
        self.consequences = self.changes or [_("No character's state changes.")]

    def carried(self) -> dict[str, str]:
        return {"foreseen": _digest(self.changes)}

    def values(self) -> dict[str, object]:
        return super().values() | {"foreseen": self.given.get("foreseen")}


def _digest(changes: list[str]) -> str:
    return digest("void", "\n".join(changes))


def consequences(table: Table, chain: Chain) -> list[str]:
    lines = [] if chain.built_on else _state_changes(table, chain)
    ids = [entry.id for entry in chain.entries]
    for combatant in table.combatants:
        name = {"name": table.character(combatant.speaker_id)}
        deeds = turns.deeds_in(combatant, ids)
        if turns.HOLD_ENDED in deeds:
            lines.append(_("%(name)s is on hold again.") % name)
        elif deeds:
            lines.append(_("It stops counting as part of %(name)s's turn.") % name)
    # The request that a voiding answers has been closed by the time that it is played.
    withdrawn = Prompt.objects.filter(opened_by__in=chain.entries, closed_at=None).exclude(kind=prompts.Appeal.key())
    for prompt in withdrawn.select_related("speaker"):
        lines.append(_("Withdrawn: %(what)s.") % {"what": prompt.label})
        if prompt.group and _is_awaited_last(prompt, chain):
            lines.append(str(_("The rolls that waited for it go ahead, and pay any rouse check that they owe.")))
    if not chain.built_on:
        for prompt in _answered_by(chain):
            lines.append(_("Pending again: %(what)s.") % {"what": prompt.label})
    return lines


def _state_changes(table: Table, chain: Chain) -> list[str]:
    # The characters of a table of its own, which is thrown away.
    copy = Table(table.scene_view)
    draft = Draft(seat=table.reader.seat, kind=details.Voiding.key(), visibility=Visibility.PRIVATE)
    follow_ups.put_back(copy, draft, chain)
    refund(copy, draft, chain.entries)
    system_of(table).let_go(copy, draft)
    names = {str(each.pk): str(each) for each in copy.cast} | draft.names | draft.labels
    lines = []
    for effect in draft.effects:
        for change in wording.change_names(table.sheets, effect, names):
            lines.append(f"{copy.character(effect.character)} · {change}")
        if effect.field in table.sheets.reminders and not effect.after:
            what = f"{copy.character(effect.character)} · {wording.field_name(table.sheets, effect.field, names)}"
            lines.append(_("Withdrawn: %(what)s.") % {"what": what})
    for combatant in copy.combatants:
        character = copy.character(combatant.speaker_id)
        if combatant.on_hold and not fight_rules(table.campaign.system).can_hold(character):
            lines.append(_("%(name)s is no longer on hold, and loses this round's turn.") % {"name": character})
    return lines


def _is_awaited_last(prompt: Prompt, chain: Chain) -> bool:
    """Whether its group has other rolls, and nothing else to wait for."""
    others = Prompt.objects.filter(scene=prompt.scene_id, group=prompt.group).exclude(opened_by__in=chain.entries)
    return others.exists() and not others.filter(closed_at=None).exists()


@plays(commands.Void)
def void(play: Play, command: commands.Void) -> None:
    chain = play.intent.chain
    require_mendable(play, chain, commands.Void)
    if command.foreseen and command.foreseen != _digest(consequences(play, chain)):
        raise Stale(_("Play has gone on, and voiding it would now change something else. Check the list again."))
    draft = follow_ups.follow_up(play, chain, details.Voiding(), speaker=play.narrator, reason=command.reason)
    # What was paid in private is given back in private.
    private = []
    if draft.visibility != Visibility.PRIVATE:
        private = [entry for entry in chain.entries if entry.visibility == Visibility.PRIVATE]
    if chain.built_on:
        draft.detail.stateless = True
        follow_ups.withdraw(play, chain)
    else:
        follow_ups.undo(play, draft, chain)
        refund(play, draft, [entry for entry in chain.entries if entry not in private])
        _ask_again(play, chain)
    play.by_hand.add(chain.root.speaker_id)
    play.close(chain.appeals())
    draft.links = [(Relation.VOIDS, entry) for entry in chain.entries if entry.kind not in REMARKS]
    play.record(draft)
    if private and not chain.built_on:
        in_private = play.draft(details.StateSet(), visibility=Visibility.PRIVATE, root=chain.root)
        refund(play, in_private, private)
        if in_private.effects:
            play.record(in_private)


def _answered_by(chain: Chain) -> QuerySet[Prompt]:
    cause_stands = Exists(Entry.objects.filter(~voided(), id=OuterRef("opened_by")))
    kinds = [name for name, terms in PROMPTS.items() if not terms.spec.derived]
    return Prompt.objects.filter(cause_stands, closed_by=chain.root, kind__in=kinds).select_related("speaker")


def _ask_again(play: Play, chain: Chain) -> None:
    """Whatever the voided entry answered is waiting for an answer again."""
    for answered in _answered_by(chain):
        cause = Chain.of(answered.opened_by).standing if answered.opened_by else None
        if cause and cause.detail.stateless and not answered.group:
            # The prompt holds the numbers from before the correction.
            play.close(Prompt.objects.filter(opened_by=cause, kind=prompts.Recorrect.key()))
            play.ask(prompts.Recorrect(), play.character(cause.speaker_id), for_gm=True, opened_by=cause)
        else:
            play.ask_again(answered)
    if group := chain.root.detail.resolves:
        play.ask(prompts.Recount(), play.narrator, for_gm=True, group=group)
