"""Rolling up to three dice again, for a point of Willpower."""

from dataclasses import replace

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.models import Character
from characters.v5.profile import Profile
from games.errors import Refusal
from games.fields import set_choices
from games.lazy_text import LazyText
from games.ledger.draft import use
from games.models import Entry, Relation, Visibility
from rolls.cards.parts import joined, name_in
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for, summary_of
from rolls.dialogs.forms import MoveForm
from rolls.dialogs.registry import dialog
from rolls.engine import follow_ups, window
from rolls.engine.chains import Chain
from rolls.engine.errors import BadCommand
from rolls.engine.intent import Intent
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.v5 import commands, details, prompts
from rolls.v5.cards import pool_name, successes_of
from rolls.v5.damage import mark
from rules.v5 import actions
from rules.v5.clash import score_of
from rules.v5.outcomes import LOWEST_SUCCESS
from rules.v5.reroll import MAX_REROLLED
from rules.v5.shapes import RerollInput

# For a blind roll, whose pool its player may not have been told.
THE_FAILURES = Offer(commands.SpendWillpower, _("Reroll the failures · 1 WP"), {"failures": 1}, one_tap=True)


def _regular(roll: Entry) -> list[int]:
    return roll.result_of(actions.POOL).get("regular", [])


def may_reroll(roll: Entry) -> bool:
    return details.Rolled.is_kind_of(roll) and bool(_regular(roll)) and not details.Rolled.of(roll).willpower


def failures(roll: Entry) -> list[int]:
    return [index for index, face in enumerate(_regular(roll)) if face < LOWEST_SUCCESS][:MAX_REROLLED]


def _pool_in_words(roll: Entry) -> str:
    if name := pool_name(roll):
        return name
    dice = len(_regular(roll)) + len(roll.result_of(actions.POOL)["hunger_dice"])
    return _("the pool of %(dice)d") % {"dice": dice}


def can_reroll(character: Character, roll: Entry) -> bool:
    return may_reroll(roll) and Profile(character).can_spend_willpower


def offers_for(character: Character, roll: Entry, *, rival: str = "") -> list[Offer]:
    """One pool may be rolled against several opponents at once, so an opposed roll goes by its `rival`."""
    if not can_reroll(character, roll):
        return []
    if rival:
        reroll = _("Reroll failures against %(name)s · 1 WP") % {"name": rival}
        pick = _("Pick dice against %(name)s · 1 WP") % {"name": rival}
    else:
        reroll = _("Reroll failures in %(pool)s · 1 WP") % {"pool": _pool_in_words(roll)}
        pick = _("Pick dice in %(pool)s · 1 WP") % {"pool": _pool_in_words(roll)}
    picking = Offer(commands.SpendWillpower, pick)
    return [replace(THE_FAILURES, label=reroll), picking] if failures(roll) else [picking]


def willpower_offers(table: Table, chain: Chain) -> list[Offer]:
    offers = offers_for(table.character(chain.root.speaker_id), chain.standing)
    return offers if offers and window.is_open(table.scene, chain) else []


def _rerollable(intent: Intent) -> Entry:
    if not can_reroll(intent.actor, intent.chain.standing):
        raise Refusal(follow_ups.NOT_REPEATABLE)
    return intent.chain.standing


def _is_unseen(table: Table, roll: Entry) -> bool:
    """On a blind roll the player asks for the failures without seeing them."""
    return roll.visibility == Visibility.BLIND and not table.reader.is_gm


def plan_reroll(table: Table, intent: Intent, command: commands.SpendWillpower) -> RerollInput:
    roll = _rerollable(intent)
    positions, regular = sorted(set(command.positions)), _regular(roll)
    if command.failures or _is_unseen(table, roll):
        positions = failures(roll) or [regular.index(min(regular))]
    if not 1 <= len(positions) <= MAX_REROLLED:
        raise BadCommand("positions", _("Pick from 1 to %(limit)s regular dice.") % {"limit": MAX_REROLLED})
    input = RerollInput(regular=regular, hunger_dice=roll.result_of(actions.POOL)["hunger_dice"], positions=positions)
    first = roll.input_of(actions.POOL)
    if "difficulty" in first:
        input["difficulty"] = first["difficulty"]
    if "bestial_only_on_zero" in first:
        input["bestial_only_on_zero"] = first["bestial_only_on_zero"]
    return input


@dialog(commands.SpendWillpower)
class WillpowerForm(MoveForm):
    submit = pgettext_lazy("button", "Reroll")

    positions = forms.TypedMultipleChoiceField(
        label=_("Tap up to three dice"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "dice-picks"}),
    )

    def prepare(self) -> None:
        roll = _rerollable(self.intent)
        if _is_unseen(self.table, roll):
            self.drop("positions")
        else:
            set_choices(self.fields["positions"], list(enumerate(_regular(roll))))
            # The dialog covers the card.
            self.notices.append(joined(f"{_('no.')} {roll.seq}", roll.reason, pool_name(roll)))

    def values(self) -> dict[str, object]:
        return super().values() | {"failures": "failures" in self.given}

    def try_out(self) -> None:
        assert isinstance(self.command, commands.SpendWillpower)
        plan_reroll(self.table, self.intent, self.command)


@plays(commands.SpendWillpower)
def spend_willpower(play: Play, command: commands.SpendWillpower) -> None:
    input = plan_reroll(play, play.intent, command)
    chain, roll = play.intent.chain, play.intent.chain.standing
    if not roll.detail.group:
        follow_ups.require_open(play, chain)
    elif not play.intent.prompt:
        raise Refusal(_("In an opposed roll or an extended test, Willpower is spent when it is offered."))
    detail = follow_ups.inherited_detail(roll)
    assert isinstance(detail, details.Rolled)
    detail.willpower = True
    draft = follow_ups.new_version(play, chain, detail)
    if Profile(play.actor).has_willpower:
        play.pay(draft, play.actor, **mark(play.actor, "willpower", 1, "superficial", unhalved=True))
    draft.link(Relation.REPEATS, roll)
    draft.link(Relation.REPLACES, roll)
    draft.run(actions.REROLL(input), uses=[use(roll, faces, faces) for faces in ("regular", "hunger_dice")])
    # One that waits with others is settled when they meet, unless the GM has yet to see it.
    settles_again = draft.is_blind or isinstance(detail, details.PoolRoll)
    if settles_again:
        follow_ups.undo(play, draft, chain)
    play.record(draft, settle=settles_again)


def ask_to_stand(play: Play, roll: Entry, against: Entry | None = None) -> None:
    """Hold up a contest or a task until the roller has spent Willpower or passed, if it could matter."""
    character, group = play.character(roll.speaker_id), roll.detail.group
    # After a mending they are asked afresh, and only once.
    play.close(play.scene.prompts.filter(kind=prompts.Stand.key(), group=group, opened_by__in=Chain.of(roll).versions))
    if could_spend(character, roll):
        play.ask(prompts.Stand(against=against.id if against else None), character, group=group, opened_by=roll)


def could_spend(character: Character, roll: Entry) -> bool:
    if Profile(character).is_down or not can_reroll(character, roll) or details.Rolled.of(roll).stands:
        return False
    return bool(failures(roll)) or may_be_messy(roll)


def may_be_messy(roll: Entry) -> bool:
    could_be = roll.result_of(actions.POOL).get("could_be")
    return (could_be["won"] if could_be else roll.outcome) == "messy_critical"


def _own_roll(asked: OpenPrompt) -> Entry:
    return Chain.of(asked.cause).standing


def score(roll: Entry) -> int:
    """What one side of an opposed roll will count for when the two meet."""
    side = details.Side.of(roll).side
    return score_of(successes_of(roll), side.stance, side.aim) if side else successes_of(roll)


@summary_of(prompts.Stand)
def score_summary(asked: OpenPrompt) -> LazyText:
    """As it stands now: the other side may have spent Willpower since, or the GM mended either roll."""
    own = _own_roll(asked)
    if not (against := prompts.Stand.of(asked.prompt).against):
        return _("Successes: %(successes)d") % {"successes": successes_of(own)}
    rival = Chain.of(Entry.objects.get(id=against))
    if rival.is_void:
        return _("The other roll has been voided.")
    rolled = {"successes": successes_of(own), "against": successes_of(rival.standing)}
    counted = {"successes": score(own), "against": score(rival.standing)}
    summary = _("Successes: %(successes)d against %(against)d") % rolled
    if counted == rolled:
        return summary
    return joined(summary, _("they count as %(successes)d against %(against)d") % counted)


@buttons_for(prompts.Stand)
def stand_offers(asked: OpenPrompt) -> list[Offer]:
    rival = ""
    if against := prompts.Stand.of(asked.prompt).against:
        theirs = Entry.objects.select_related("text").get(id=against)
        rival = name_in(theirs, str(theirs.speaker_id))
    return [Offer(commands.Stand, primary=True), *offers_for(asked.character, _own_roll(asked), rival=rival)]


@plays(commands.Stand)
def stand(play: Play, command: commands.Stand) -> None:
    """Closing the prompt is enough: the last of a group to close resolves it."""
