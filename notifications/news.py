"""What there is to tell a seat, as its reader may see it at this moment."""

from dataclasses import dataclass

from games import audience
from games.audience import Reader
from games.models import Entry, Post, Prompt, Scene, Seat
from games.reading import unread
from notifications.models import MailedState
from rolls.cards.drawing import card_of
from rolls.cards.parts import joined
from rolls.catalogue.prompts import Request
from rolls.scene.entries import cards_by_post
from rolls.scene.pending import Pending, pending_across

POSTS_QUOTED = 3


@dataclass
class Awaited:
    prompt: Prompt
    detail: str
    # The entry that opened the prompt, if the reader may open it.
    cause: Entry | None


@dataclass
class Quote:
    post: Post
    rolls: list[tuple[str, Entry]]


@dataclass
class Unread:
    scene: Scene
    count: int
    last_post: int
    quotes: list[Quote]


@dataclass
class News:
    seat: Seat
    awaited: list[Awaited]
    unread: list[Unread]
    # Whether anything is new since the last mail. Old news is included, but causes no mail by itself.
    is_fresh: bool
    mailed: MailedState


def news_for(seat: Seat, *, digest: bool) -> News:
    before = getattr(seat, "mailed", MailedState())
    reader = Reader(seat)
    prompts = list(audience.prompts_awaiting([seat]).select_related("scene", "speaker", "opened_by__text"))
    scenes = _unread(reader) if digest and not seat.campaign.put_away else []
    last_post = max([before.last_post, *(each.last_post for each in scenes)])
    fresh = [each for each in prompts if _key(each) not in before.prompts and (digest or not _just_seen(seat, each))]
    keys = [_key(each) for each in prompts]
    return News(
        seat,
        _awaited(reader, prompts),
        scenes,
        is_fresh=bool(fresh) or last_post > before.last_post,
        mailed=MailedState(seat_id=seat.id, stamp=seat.stamp, prompts=keys, last_post=last_post),
    )


def _key(prompt: Prompt) -> str:
    key = str(prompt.id)
    if prompt.nudged_at:
        key += f"@{prompt.nudged_at.timestamp()}"
    if prompt.reminded:
        key += "!"
    return key


def _just_seen(seat: Seat, prompt: Prompt) -> bool:
    """A prompt that the seat's own move opened was just on its screen, and needs no mail."""
    cause = prompt.opened_by
    if prompt.nudged_at or prompt.reminded or not cause:
        return False
    return cause.seat_id == seat.id and not cause.detail.automatic


def _awaited(reader: Reader, prompts: list[Prompt]) -> list[Awaited]:
    causes = reader.entries().in_bulk([each.opened_by_id for each in prompts if each.opened_by_id])
    return [
        Awaited(each.prompt, _detail(each), causes.get(each.prompt.opened_by_id))
        for each in pending_across({reader.campaign.id: reader}, prompts)
    ]


def _detail(pending: Pending) -> str:
    """A page says what is to be rolled on the button, which a letter does not have."""
    is_a_request = pending.prompt.kind == Request.key()
    return joined(pending.detail, pending.offers[0].text if is_a_request and pending.offers else "")


def _unread(reader: Reader) -> list[Unread]:
    found = []
    for scene in reader.listed_scenes():
        posts = unread.unread_posts(reader.seat, scene)
        if last := posts.last():
            first = list(posts.select_related("speaker", "author__user")[:POSTS_QUOTED])
            found.append(Unread(scene, posts.count(), last.id, _quotes(reader, first)))
    return found


def _quotes(reader: Reader, posts: list[Post]) -> list[Quote]:
    cards = cards_by_post(reader, posts)
    return [
        Quote(post, [(_summary(each.entry), each.entry) for each in cards.get(post.id, []) if each.opened])
        for post in posts
    ]


def _summary(entry: Entry) -> str:
    card = card_of(entry)
    return joined(card.title, card.verdict)
