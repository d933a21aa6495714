"""The one notice that sums up what is new in a campaign, for one of its member's devices."""

from datetime import datetime

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import BaseModel

from accounts.models import User
from games import audience
from games.models import Post, Seat
from games.reading import unread
from games.reading.excerpts import opening
from notifications import calls
from notifications.calls import Awaited
from notifications.channel import Written
from notifications.models import Device, Following, PushedState
from notifications.text import one_line
from notifications.tidings import tidings_for
from rolls.cards.parts import joined
from rolls.scene.pending import pending_across

# With these a notice is well within the 3,993 bytes that a push can carry.
MOST_LINES, LINE_LENGTH = 3, 160

Level = Following.Level
HAS_WORDS = ~Q(story_html="", notes_html="")


class Notice(BaseModel):
    """What the service worker shows."""

    title: str
    body: str
    url: str
    # A notice replaces the one on the device that has the same tag.
    tag: str
    # Whether it rings even then.
    rings: bool
    # For the icon's badge.
    awaiting: int


class Line(BaseModel):
    text: str
    url: str


def count_awaiting(user: User) -> int:
    """As many as the news lists."""
    readers = {seat.campaign_id: audience.Reader(seat) for seat in audience.open_seats(user)}
    prompts = audience.prompts_awaiting([each.seat for each in readers.values()]).select_related("scene", "speaker")
    return len(pending_across(readers, list(prompts)))


def trial(user: User) -> Notice:
    body = _("It works. This is how you will hear that it is your turn.")
    return Notice(
        title="Cubilete", body=body, url=reverse("notices"), tag="trial", rings=True, awaiting=count_awaiting(user)
    )


def level_of(seat: Seat) -> int:
    return getattr(seat, "following", Following()).level


def about(seat: Seat, device: Device) -> Written[Notice, PushedState]:
    before = PushedState.objects.filter(seat=seat, device=device).first() or PushedState()
    since = max(seat.joined_at, device.created_at)
    awaited, mentions = calls.awaiting(seat, before), calls.new_mentions(seat, before)
    last_post = seat.campaign.posts.order_by("id").values_list("id", flat=True).last() or 0
    tidings = tidings_for(seat)
    told = PushedState(
        seat=seat,
        device=device,
        stamp=seat.stamp,
        prompts=[calls.key_of(each.prompt) for each in awaited] + [each.key for each in tidings],
        last_post=last_post,
        last_mention=mentions[-1].id if mentions else before.last_mention,
    )
    unseen = _unread(seat, since).filter(id__lte=last_post)
    posts = unseen.filter(id__gt=before.last_post)
    level, called, standing, others = level_of(seat), [], [], []
    if level >= Level.AWAITED:
        called += [_awaited_line(each) for each in awaited if each.is_new and not each.just_seen]
        standing += [_awaited_line(each) for each in awaited]
        called += [Line(text=each.text, url=each.url) for each in tidings if each.key not in before.prompts]
    if level >= Level.ADDRESSED:
        called += _addressed_lines([each.post for each in mentions if each.at >= since], posts)
        standing += _addressed_lines(list(unseen.filter(mentions__seat=seat)[: MOST_LINES + 1]), unseen)
    if level >= Level.EVERYTHING and posts.exists():
        others = _posts_lines(seat, posts, is_alone=not called)
    if not (called or others):
        return Written(None, told)
    # It takes the place of the notice before, so it repeats whatever of that one still stands.
    standing = [line for line in standing if line not in called]
    lines = [*called, *standing, *others] if called else [*others, *standing]
    return Written(_notice(seat, device, lines, rings=bool(called) or _has_read_up_to(seat, before)), told)


def _unread(seat: Seat, since: datetime) -> QuerySet[Post]:
    posts = unread.posts_across(seat).filter(created_at__gte=since, scene__put_away=False, campaign__put_away=False)
    return posts.select_related("speaker", "author__user").order_by("id")


def _has_read_up_to(seat: Seat, before: PushedState) -> bool:
    """Mere posts ring once, and not again until their reader has come."""
    return not before.pk or not _unread(seat, before.device.created_at).filter(id__lte=before.last_post).exists()


def _awaited_line(awaited: Awaited) -> Line:
    prompt = awaited.prompt
    urging = _("Time is nearly up") if prompt.reminded else prompt.nudged_at and _("Nudged by the GM")
    return Line(text=joined(urging, awaited.label, awaited.detail), url=prompt.get_absolute_url())


def _addressed_lines(mentioning: list[Post], posts: QuerySet[Post]) -> list[Line]:
    whispers = posts.filter(HAS_WORDS, to_everyone=False).exclude(id__in=[post.id for post in mentioning])
    return [
        *(_quote(_("%(name)s mentions you"), post) for post in mentioning),
        *(_quote(_("%(name)s whispers"), post) for post in whispers[: MOST_LINES + 1]),
    ]


def _quote(heading: str, post: Post) -> Line:
    said = opening(post, LINE_LENGTH)
    who = heading % {"name": post.signature}
    return Line(text=f"{who}: {said}" if said else who, url=post.get_absolute_url())


def _posts_lines(seat: Seat, posts: QuerySet[Post], *, is_alone: bool) -> list[Line]:
    """Those to everyone, if something more pressing has been said already."""
    if not is_alone:
        posts = posts.filter(to_everyone=True).exclude(mentions__seat=seat)
    written = posts.filter(HAS_WORDS)
    first = written.first()
    if first is None:
        rolled = posts.first()
        return [Line(text=_("There are new rolls."), url=rolled.get_absolute_url())] if rolled and is_alone else []
    lines = [_quote("%(name)s", first)]
    if more := written.count() - 1:
        text = ngettext("And %d more post.", "And %d more posts.", more) % more
        lines.append(Line(text=text, url=lines[0].url))
    return lines


def _notice(seat: Seat, device: Device, lines: list[Line], *, rings: bool) -> Notice:
    texts = [one_line(line.text, LINE_LENGTH) for line in lines[:MOST_LINES]]
    if len(lines) > MOST_LINES:
        texts.append("…")
    return Notice(
        title=seat.campaign.name,
        body="\n".join(texts),
        url=lines[0].url,
        tag=seat.id.hex,
        rings=rings,
        awaiting=count_awaiting(device.user),
    )
