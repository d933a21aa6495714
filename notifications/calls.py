"""What calls for one seat in particular: the prompts that await it, and its mentions. Mail and push share it."""

from dataclasses import dataclass

from django.db.models import F, Q

from games import audience
from games.audience import Reader
from games.models import Entry, Mention, Prompt, Seat
from games.reading import unread
from notifications.models import Told
from rolls.cards.parts import joined
from rolls.catalogue.prompts import REQUESTS
from rolls.pace.steps import awaiting_a_person
from rolls.scene.pending import Pending, pending_across


@dataclass
class Awaited:
    prompt: Prompt
    label: str
    detail: str
    # The entry that opened the prompt, if the reader may open it.
    cause: Entry | None
    # The channel has not told of it yet.
    is_new: bool
    # The seat's own move opened it, so it was just on their screen.
    just_seen: bool


def key_of(prompt: Prompt) -> str:
    key = str(prompt.id)
    if prompt.nudged_at:
        key += f"@{prompt.nudged_at.timestamp()}"
    if prompt.reminded:
        key += "!"
    return key


def awaiting(seat: Seat, before: Told) -> list[Awaited]:
    reader, prompts = Reader(seat), _prompts_to_tell(seat)
    causes = reader.entries().in_bulk([each.opened_by_id for each in prompts if each.opened_by_id])
    awaited = []
    for pending in pending_across({seat.campaign_id: reader}, prompts):
        prompt = pending.prompt
        is_new, cause = key_of(prompt) not in before.prompts, causes.get(prompt.opened_by_id)
        awaited.append(Awaited(prompt, pending.label, _detail(pending), cause, is_new, _just_seen(reader, prompt)))
    return awaited


def _prompts_to_tell(seat: Seat) -> list[Prompt]:
    """A move is stored before the steps that it sets off. What they will answer in a moment calls nobody."""
    prompts = list(audience.prompts_awaiting([seat]).select_related("scene__campaign", "speaker"))
    asked: set[int] = set()
    for scene in {prompt.scene for prompt in prompts}:
        asked |= awaiting_a_person(scene)
    return [prompt for prompt in prompts if prompt.id in asked]


def _just_seen(reader: Reader, prompt: Prompt) -> bool:
    cause = prompt.opened_by
    if prompt.nudged_at or prompt.reminded or not cause:
        return False
    if cause.seat_id != reader.seat.id or cause.detail.automatic:
        return False
    # Another's move may be what has released it, or opened it again.
    return not reader.entries().filter(seq__gt=cause.seq).exclude(seat=reader.seat).exists()


def _detail(pending: Pending) -> str:
    """A page says what is to be rolled on the button, which a message does not have."""
    is_a_request = pending.prompt.kind in [each.key() for each in REQUESTS]
    return joined(pending.detail, pending.offers[0].text if is_a_request and pending.offers else "")


def new_mentions(seat: Seat, before: Told) -> list[Mention]:
    # One that an edit added is news even to someone who had read the post.
    is_unseen = Q(id__in=unread.mentions([seat])) | Q(at__gt=F("post__created_at"))
    mentions = audience.mentions_of([seat]).filter(
        is_unseen, id__gt=before.last_mention, post__campaign__put_away=False
    )
    return list(mentions.select_related("post__speaker", "post__scene", "post__author__user").order_by("id"))
