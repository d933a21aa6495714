"""What there is to tell a seat, as its reader may see it at this moment."""

from dataclasses import dataclass

from games.audience import Reader
from games.models import Entry, Post, Scene, Seat
from games.reading import unread
from notifications import calls
from notifications.calls import Awaited
from notifications.models import MailedState
from notifications.tidings import Tiding, tidings_for
from rolls.cards.drawing import card_of
from rolls.cards.gists import gist_of
from rolls.cards.parts import joined
from rolls.scene.entries import cards_by_post

POSTS_QUOTED = 3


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
    mentioning: list[Post]
    unread: list[Unread]
    tidings: list[Tiding]
    # Whether anything is new since the last mail. Old news is included, but causes no mail by itself.
    is_fresh: bool
    mailed: MailedState


def news_for(seat: Seat, *, digest: bool) -> News:
    before = getattr(seat, "mailed", MailedState())
    awaited, mentions = calls.awaiting(seat, before), calls.new_mentions(seat, before)
    scenes = _unread(Reader(seat)) if digest and not seat.campaign.put_away else []
    tidings = tidings_for(seat)
    new_tidings = [each for each in tidings if each.key not in before.prompts]
    mailed = MailedState(
        seat_id=seat.id,
        stamp=seat.stamp,
        prompts=[calls.key_of(each.prompt) for each in awaited] + [each.key for each in tidings],
        last_post=max([before.last_post, *(each.last_post for each in scenes)]),
        last_mention=mentions[-1].id if mentions else before.last_mention,
    )
    is_called = bool(mentions) or any(each.is_new and (digest or not each.just_seen) for each in awaited)
    is_fresh = is_called or bool(new_tidings) or mailed.last_post > before.last_post
    return News(seat, awaited, [each.post for each in mentions[-POSTS_QUOTED:]], scenes, new_tidings, is_fresh, mailed)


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
    if entry.is_roll:
        return joined(card.title, card.verdict)
    # Its title may be no more than a reason.
    gist = gist_of(entry)
    return joined(str(gist.what) != str(card.title) and gist.what, card.title, gist.verdict, *gist.tags)
