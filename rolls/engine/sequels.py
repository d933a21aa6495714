"""Entries that come after a roll: who sees them, and how they undo it."""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters import effects
from characters.models import Character
from games.errors import Refusal
from games.ledger.draft import Draft
from games.models import Entry, Post, Prompt, Relation, Scene, Visibility
from games.services.posting import Recipients
from rolls.engine import window
from rolls.engine.chains import Chain
from rolls.engine.play import Play
from rolls.engine.table import Table

# What a roll's detail says of how that one entry came about, and so is not handed on.
OWN_DETAIL = ("cost", "by_proxy", "stateless")
TOO_LATE = gettext_lazy("It is too late to repeat that roll: play has moved on from it.")


def sequel(play: Play, chain: Chain, kind: str, *, speaker: Character | None = None, **fields: Any) -> Draft:
    """Begin an entry of the chain, in a new post, for those who see the roll."""
    root = chain.root
    by = play.character(root.speaker_id)
    shown_in = Post.objects.filter(
        entries__links_out__target=root, entries__links_out__relation=Relation.REVEALS
    ).last()
    assert root.post
    recipients, visibility = Recipients.of(shown_in or root.post), Visibility.OPEN if shown_in else root.visibility
    if visibility == Visibility.BLIND and by.speaker.player_id != play.seat.id:
        recipients = Recipients.only()
    elif visibility != Visibility.OPEN:
        recipients = Recipients.only(by.speaker)
    play.speak(speaker or by, recipients)
    return play.draft(kind, by=by, visibility=visibility, root=root, **fields)


def new_version(play: Play, chain: Chain, *, speaker: Character | None = None) -> Draft:
    """Begin a reroll or a correction: the same roll, for the same reason."""
    roll = chain.standing
    detail = {key: value for key, value in roll.detail.items() if key not in OWN_DETAIL}
    draft = sequel(play, chain, roll.kind, speaker=speaker, is_roll=True, reason=roll.reason, detail=detail)
    if roll.is_erased:
        # An erasure took the names of those whom the roll was aimed at.
        for each in play.campaign.speakers.all():
            if str(each.id) in roll.body:
                draft.name(each)
    draft.names |= roll.words.get("names", {})
    draft.labels |= roll.words.get("labels", {})
    return draft


def require_unanswered(play: Play, chain: Chain) -> Entry:
    """The standing roll, if nothing has been built on it."""
    if chain.is_void:
        raise Refusal(_("That roll has been voided."))
    if chain.built_on:
        raise Refusal(TOO_LATE)
    return chain.standing


def require_open(play: Play, chain: Chain) -> Entry:
    """The standing roll, if it can still be rerolled. A reroll that the GM has offered outlasts the turn."""
    if chain.standing.visibility == Visibility.BLIND and not (play.intent.prompt or play.reader.is_gm):
        raise Refusal(_("A blind roll is repeated only when the GM offers it."))
    roll = require_unanswered(play, chain)
    if not (play.intent.prompt or window.is_open(play.scene, chain)):
        raise Refusal(TOO_LATE)
    return roll


def undo(play: Play, draft: Draft, chain: Chain) -> None:
    """Put back what the chain changed, and withdraw what it asked. What was paid stays paid."""
    put_back(play, draft, chain)
    withdraw(play, chain)
    consequences = [entry for entry in chain.entries if entry.detail.get("consequence")]
    replaced = {pointer.target_id for pointer in chain.pointers if pointer.relation == Relation.REPLACES}
    draft.link(Relation.REPLACES, *(entry for entry in consequences if entry.id not in replaced))


def put_back(table: Table, draft: Draft, chain: Chain) -> None:
    for entry in reversed(chain.entries):
        for effect in reversed(entry.data["effects"][entry.detail.get("cost", 0) :]):
            if not table.system.has_lapsed(table, entry, effect):
                effects.set_state(draft, table.character(effect["character"]), **{effect["field"]: effect["from"]})


def back_to_gm(play: Play, draft: Draft, chain: Chain) -> None:
    """A blind reroll that the GM offered returns to them, whichever roll stands."""
    if draft.is_blind and play.intent.prompt:
        play.ask("blind", play.actor, for_gm=True, opened_by=chain.standing)


def withdraw(play: Play, chain: Chain) -> None:
    """A request for a correction stays, since only the GM answers that."""
    play.close(Prompt.objects.filter(opened_by__in=chain.entries).exclude(kind="appeal"))


def answers_in(scene: Scene, group: str, kind: str) -> list[tuple[Prompt, Chain]]:
    """The group's prompts of one kind that an entry answered, each with that entry's chain, unless it is void."""
    prompts = scene.prompts.filter(group=group, kind=kind).exclude(closed_by=None).select_related("closed_by")
    prompts = prompts.exclude(closed_by__kind="dismissal")
    chains = [(prompt, Chain.of(prompt.closed_by)) for prompt in prompts if prompt.closed_by]
    return [(prompt, chain) for prompt, chain in chains if not chain.is_void]


def with_their_versions(rolls: list[Entry]) -> list[Entry]:
    """What a reveal opens: rolls with their rerolls and mendings, but not what they did to a sheet."""
    chains = Entry.objects.filter(Q(id__in=[roll.id for roll in rolls]) | Q(root__in=rolls)).order_by("seq")
    # A player asked for a correction in the belief that only the GM would read it.
    chains = chains.exclude(kind="appeal")
    hidden_as = {roll.id: roll.visibility for roll in rolls}
    return [entry for entry in chains if entry.visibility == hidden_as[entry.chain_id]]
