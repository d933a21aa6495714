"""Entries that come after a roll: who sees them, and how they undo it."""

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters import effects
from characters.models import Character
from games.errors import Refusal
from games.ledger.draft import Draft
from games.models import Entry, Post, Prompt, Relation, Scene, Visibility
from games.services.posting import Recipients
from rolls.catalogue import details, prompts
from rolls.catalogue.base import KINDS, KindDetail, Terms
from rolls.engine import window
from rolls.engine.chains import Chain
from rolls.engine.play import Play
from rolls.engine.systems import system_of
from rolls.engine.table import Table

# What a roll's detail says of how that one entry came about, and so is not handed on.
OWN_DETAIL = ("cost", "by_proxy", "automatic", "stateless")
TOO_LATE = gettext_lazy("It is too late to repeat that roll: play has moved on from it.")
NOT_REPEATABLE = gettext_lazy("That roll cannot be repeated.")


def follow_up(
    play: Play,
    chain: Chain,
    detail: KindDetail,
    *,
    speaker: Character | None = None,
    reason: str = "",
    is_roll: bool = False,
) -> Draft:
    """Begin an entry of the chain, in a new post, for those who see the roll."""
    root = chain.root
    assert root.post
    roller = play.character(root.speaker_id)
    reveals = Post.objects.filter(entries__links_out__target=root, entries__links_out__relation=Relation.REVEALS)
    visibility: str
    if revealed_in := reveals.last():
        visibility, recipients = Visibility.OPEN, Recipients.of(revealed_in)
    elif root.visibility == Visibility.OPEN:
        visibility, recipients = root.visibility, Recipients.of(root.post)
    elif root.visibility == Visibility.BLIND and roller.speaker.player_id != play.seat.id:
        visibility, recipients = root.visibility, Recipients.only()
    else:
        visibility, recipients = root.visibility, Recipients.only(roller.speaker)
    play.speak(speaker or roller, recipients)
    return play.draft(detail, by=roller, visibility=visibility, root=root, reason=reason, is_roll=is_roll)


def inherited_detail(roll: Entry) -> KindDetail:
    """What a reroll or a correction keeps of the roll's detail."""
    kept = {key: value for key, value in roll.data["detail"].items() if key not in OWN_DETAIL}
    return KINDS[roll.kind].model_validate(kept)


def new_version(play: Play, chain: Chain, detail: KindDetail, *, speaker: Character | None = None) -> Draft:
    """Begin a reroll or a correction: the same roll, for the same reason."""
    roll = chain.standing
    draft = follow_up(play, chain, detail, speaker=speaker, is_roll=True, reason=roll.reason)
    if roll.is_erased:
        # An erasure took the names of those whom the roll was aimed at.
        draft.keep_names(*(each for each in play.campaign.speakers.all() if str(each.id) in roll.body))
    draft.names |= roll.words["names"]
    draft.labels |= roll.words["labels"]
    return draft


def require_unanswered(chain: Chain) -> Entry:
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
    roll = require_unanswered(chain)
    if not (play.intent.prompt or window.is_open(play.scene, chain)):
        raise Refusal(TOO_LATE)
    return roll


def undo(play: Play, draft: Draft, chain: Chain) -> None:
    """Put back what the chain changed, and withdraw what it asked. What was paid stays paid."""
    put_back(play, draft, chain)
    withdraw(play, chain)
    replaced = {pointer.target_id for pointer in chain.pointers if pointer.relation == Relation.REPLACES}
    consequences = [entry for entry in chain.entries if entry.detail.consequence and entry.id not in replaced]
    draft.link(Relation.REPLACES, *consequences)


def put_back(table: Table, draft: Draft, chain: Chain) -> None:
    for entry in reversed(chain.entries):
        for effect in reversed(entry.effects[entry.detail.cost :]):
            if not system_of(table).has_lapsed(table, entry, effect):
                effects.set_state(draft, table.character(effect.character), **{effect.field: effect.before})
                # A field may be named after a row of the sheet.
                draft.labels |= {
                    id: name for id, name in entry.words["labels"].items() if id in effect.field.split(".")[1:]
                }


def back_to_gm(play: Play, draft: Draft, chain: Chain) -> None:
    """A blind reroll that the GM offered returns to them, whichever roll stands."""
    if draft.is_blind and play.intent.prompt:
        play.ask(prompts.Blind(), play.actor, for_gm=True, opened_by=chain.standing)


def withdraw(play: Play, chain: Chain) -> None:
    """A request for a correction stays, since only the GM answers that."""
    play.close(Prompt.objects.filter(opened_by__in=chain.entries).exclude(kind=prompts.Appeal.key()))


def answers_in(scene: Scene, group: str, terms: type[Terms]) -> list[tuple[Prompt, Chain]]:
    """The group's prompts of one kind that an entry answered, each with that entry's chain, unless it is void."""
    answers = []
    for prompt in scene.prompts.filter(group=group, kind=terms.key()).select_related("closed_by"):
        if prompt.closed_by and not details.Dismissal.is_kind_of(prompt.closed_by):
            chain = Chain.of(prompt.closed_by)
            if not chain.is_void:
                answers.append((prompt, chain))
    return answers


def with_their_versions(rolls: list[Entry]) -> list[Entry]:
    """What a reveal opens: rolls with their rerolls and mendings, but not what they did to a sheet."""
    chains = Entry.objects.filter(Q(id__in=[roll.id for roll in rolls]) | Q(root__in=rolls)).order_by("seq")
    # A player asked for a correction in the belief that only the GM would read it.
    chains = chains.exclude(kind=details.Appeal.key())
    hidden_as = {roll.id: roll.visibility for roll in rolls}
    return [entry for entry in chains if entry.visibility == hidden_as[entry.chain_id]]
