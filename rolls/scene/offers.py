"""Which buttons a reader is offered. The moves check again, under the lock."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from characters.models import characters_of
from games.audience import Reader
from games.lazy_text import LazyText
from games.models import Entry, Prompt, Relation, Scene, Speaker, Visibility
from rolls.engine import fitness
from rolls.engine.chains import Chain
from rolls.engine.table import Table
from rolls.registry import KINDS, MOVES, PROMPTS, Asked, Offer
from rolls.systems import play_system


@dataclass
class Pending:
    prompt: Prompt
    # It waits for this reader, and is not just something that they could do for another.
    mine: bool
    detail: LazyText
    offers: list[Offer]
    # Its buttons are on the last post, so the box just under that need not repeat them.
    at_hand: bool = False
    # It is much like the one before it, as the turns of a squad are.
    folded: bool = False


def url_of(scene: Scene, offer: Offer) -> str:
    query = urlencode(offer.params, doseq=True)
    return f"{scene.get_absolute_url()}do/{offer.move}/{'?' if query else ''}{query}"


def with_params(offers: Iterable[Offer], **params: Any) -> list[Offer]:
    return [replace(offer, params={**params, **offer.params}) for offer in offers]


def _answering(prompt: Prompt, offer: Offer) -> Offer:
    """Not every button of a prompt answers it: a turn offers attacks, and goes on after them."""
    return with_params([offer], prompt=prompt.id)[0] if MOVES[offer.move].can_answer(prompt) else offer


def _pending(reader: Reader, asked: Asked) -> Pending:
    prompt, kind = asked.prompt, PROMPTS[asked.prompt.kind]
    if not reader.answers(prompt):
        return Pending(prompt, False, "", [])
    offers = fitness.possible(play_system(reader.campaign.system), asked.character, kind.offers(asked))
    if reader.is_gm and kind.dismissal and not kind.derived:
        offers.append(Offer("dismiss", kind.dismissal))
    mine = reader.is_gm if prompt.awaits_gm else prompt.speaker.player_id == reader.seat.id
    return Pending(
        prompt, mine, kind.detail(asked) if kind.detail else "", [_answering(prompt, each) for each in offers]
    )


def _in_turn(pending: list[Pending]) -> list[Pending]:
    busy = {(each.prompt.scene_id, each.prompt.speaker_id) for each in pending if PROMPTS[each.prompt.kind].before_turn}
    listed, squads = [], set()
    for each in pending:
        if each.prompt.kind == "turn":
            if (each.prompt.scene_id, each.prompt.speaker_id) in busy:
                continue
            if each.prompt.data["squad"]:
                each.folded = each.prompt.scene_id in squads
                squads.add(each.prompt.scene_id)
        listed.append(each)
    return listed


def pending_at(table: Table) -> list[Pending]:
    """The scene's prompts, but for the GM's own. One that the reader cannot answer has no detail and no buttons."""
    if table.pending is None:
        reader = table.reader
        prompts = [prompt for prompt in table.prompts if reader.is_gm or not prompt.is_gms]
        if table.scene_view.is_put_away:
            prompts = []
        _load_causes([prompt for prompt in prompts if reader.answers(prompt)])
        asked = [Asked(prompt, table.character(prompt.speaker_id), reader.is_gm) for prompt in prompts]
        table.pending = _in_turn([_pending(reader, each) for each in asked])
    return table.pending


def pending_across(readers: Mapping[Any, Reader], prompts: list[Prompt]) -> list[Pending]:
    """Prompts of any scenes, which the audience rule has already picked."""
    _load_causes(prompts)
    pending = []
    for prompt, character in zip(prompts, characters_of([prompt.speaker for prompt in prompts]), strict=True):
        reader = readers[prompt.campaign_id]
        prompt.campaign = prompt.scene.campaign = reader.campaign
        pending.append(_pending(reader, Asked(prompt, character, reader.is_gm)))
    return _in_turn(pending)


def _load_causes(prompts: list[Prompt]) -> None:
    ids = [prompt.opened_by_id for prompt in prompts if prompt.opened_by_id]
    causes = Entry.objects.select_related("text").in_bulk(ids)
    for prompt in prompts:
        prompt.opened_by = causes.get(prompt.opened_by_id or 0)


def for_chain(table: Table, chain: Chain) -> list[Offer]:
    """Rerolls and the like, for a reader who controls the roller."""
    kind = KINDS[chain.standing.kind]
    if chain.is_void or not kind.offers or (chain.standing.visibility == Visibility.BLIND and not table.reader.is_gm):
        return []
    offers = fitness.possible(table.system, table.character(chain.root.speaker_id), kind.offers(table, chain))
    return with_params(offers, roll=chain.root.seq) if offers and not chain.built_on else []


def apart_by_proxy(reader: Reader, roller: Speaker, offers: list[Offer]) -> tuple[list[Offer], list[Offer]]:
    """The reader's own buttons, and those with which a GM would spend what is a player's."""
    if roller.player_id in (None, reader.seat.id):
        return offers, []
    own = [offer for offer in offers if MOVES[offer.move].gm_only]
    return own, [offer for offer in offers if offer not in own]


def for_mending(reader: Reader, chain: Chain) -> list[Offer]:
    root, kind = chain.root, KINDS[chain.root.kind]
    if not (root.post and root.speaker):
        return []
    correctable = bool(kind.correction) and not chain.is_void
    if reader.is_gm:
        revealed = any(pointer.relation == Relation.REVEALS for pointer in chain.pointers)
        wanted = {
            "correct": correctable,
            "void": kind.voidable and not chain.is_void,
            "reveal": root.is_roll
            and not revealed
            and (root.visibility != Visibility.OPEN or not root.post.to_everyone),
            "annotate": True,
        }
    else:
        wanted = {"appeal": correctable and not chain.appeals().exists()}
    return [Offer(move, params={"roll": root.seq}) for move, offered in wanted.items() if offered]
