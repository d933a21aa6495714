"""The states that one character keeps up on another, a grapple and surprise, and how they end."""

from collections.abc import Collection

from characters import effects
from characters.models import Character
from characters.v5.profile import DOWN, Profile
from games.ledger.draft import Draft
from games.ledger.shapes import Effect
from games.models import Entry, Post, Visibility
from rolls.catalogue.details import FightEnded
from rolls.engine.chains import voided
from rolls.engine.play import Play
from rolls.engine.table import Table
from rolls.engine.turns import done_by
from rolls.engine.watermarks import MOVED_ON, events_after
from rolls.v5 import details
from rules.v5 import actions

# Each field of state, with the deed that wins it.
WON_BY = {"grappled_by": "hold", "surprised_by": "surprise"}
FIGHT_ENDINGS = (FightEnded.key(), details.Settled.key(), details.Conceded.key())


def let_go(table: Table, draft: Draft) -> None:
    """Whoever goes down holds nobody."""
    fallen = {effect.character for effect in draft.effects if effect.field in DOWN and effect.after}
    if not fallen:
        return
    for character in table.cast:
        for field in WON_BY:
            if character.state.get(field) in fallen:
                effects.set_state(draft, character, **{field: None})


def end_with_the_turn(play: Play, draft: Draft) -> None:
    """Each lasts into the next turn only if it was won in the one that ends."""
    for field, deed in WON_BY.items():
        renewed = done_by(play.combatants, deed)
        for character in play.cast:
            if str(character.pk) not in renewed:
                effects.set_state(draft, character, **{field: None})


def end_with_the_fight(draft: Draft, character: Character) -> None:
    effects.set_state(draft, character, grappled_by=None, surprised_by=None, bonus=0)


def spend_surprise(play: Play, draft: Draft, attacked: Collection[Character]) -> None:
    """The moment passes when either side does something else. Like a cost, it is back only if the roll is voided."""
    if draft.is_blind and draft.detail.by_proxy:
        # A roll that the GM makes in secret is no act of the character's.
        return
    play.pay(draft, play.actor, surprised_by=None)
    for character in play.cast:
        if character.state.get("surprised_by") == str(play.actor.pk) and character not in attacked:
            play.pay(draft, character, surprised_by=None)


def has_surprised(table: Table, winner: Character, loser: Character, *, before: Post | None = None) -> bool:
    return loser.state.get("surprised_by") == str(winner.pk) or _has_surprised_unseen(table, winner, loser, before)


def _has_surprised_unseen(table: Table, winner: Character, loser: Character, before: Post | None) -> bool:
    """Surprise won in a whisper is no state, whose tag and end everyone would see. It is read from the ledger."""
    entries = table.campaign.entries.filter(~voided(), post__scene=table.scene).exclude(post=before).order_by("seq")
    acts = [details.PoolRoll.key(), details.Challenge.key()]
    own_rolls = entries.filter(speaker__in=[winner.pk, loser.pk], kind__in=acts, root=None)
    last = own_rolls.filter(prompts_closed=None).exclude(visibility=Visibility.BLIND, by_proxy=True).last()
    if not (last and last.post) or last.post.to_everyone or last.speaker_id != winner.pk:
        return False
    since = list(entries.filter(seq__gt=last.seq, kind__in=[details.Contest.key(), details.Turn.key(), *FIGHT_ENDINGS]))
    kinds = [entry.kind for entry in since]
    if kinds.count(details.Turn.key()) > 1 or set(kinds) & set(FIGHT_ENDINGS):
        return False
    for entry in since:
        if details.Contest.is_kind_of(entry) and entry.detail.resolves == last.detail.group:
            contest = details.Contest.of(entry)
            sneaked = contest.purpose == "surprise" and contest.b == str(loser.pk)
            return sneaked and entry.result_of(actions.CONTEST)["winner"] == "a"
    return False


def has_lapsed(table: Table, entry: Entry, effect: Effect) -> bool:
    """Whether a state that this entry ended would have ended since anyway, so that undoing it brings nothing back."""
    if effect.field not in (*WON_BY, "bonus") or not effect.before:
        return False
    moved_on = MOVED_ON in events_after(table.scene, table.narrator.pk, entry.seq)
    if effect.field == "bonus":
        return moved_on and not table.fight
    fell_here = any(each.character == effect.before and each.field in DOWN for each in entry.effects)
    return moved_on or (Profile(table.character(str(effect.before))).is_down and not fell_here)
