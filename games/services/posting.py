"""Writing, editing and withdrawing posts."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from django.utils import timezone
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games import markup, quotas
from games.errors import Refusal
from games.ledger.erasure import erase_texts
from games.locking import locked, stamp
from games.mentions import Calls
from games.models import Campaign, Mention, Post, Recipient, Revision, Scene, Seat, Speaker
from games.reading.erasing import PostWords
from rules.text import fold


@dataclass(frozen=True)
class Recipients:
    """Who a post is for, besides the GMs: the whole scene, or these speakers."""

    everyone: bool = True
    speakers: Collection[Speaker] = ()

    @classmethod
    def only(cls, *speakers: Speaker) -> Self:
        return cls(everyone=False, speakers=set(speakers))

    def including(self, *speakers: Speaker) -> "Recipients":
        """A whisper must reach those who are to answer it."""
        return self if self.everyone else self.only(*self.speakers, *speakers)

    @classmethod
    def whisper(cls, author: Seat, speaker: Speaker, chosen: Collection[Speaker]) -> Self:
        if author.is_gm:
            # Speaking as a character does not let its player in.
            return cls.only(*chosen)
        # A player reads their own whisper through its speaker.
        return cls.only(speaker, *chosen)

    @property
    def names(self) -> str:
        return str(get_text_list([*sorted(str(each) for each in self.speakers if each.is_pc), _("the GM")], _("and")))

    @classmethod
    def of(cls, post: Post) -> Self:
        return cls() if post.to_everyone else cls.only(*post.recipients.all())


@dataclass(frozen=True)
class Story:
    """What someone has written, as whom and for whom."""

    speaker: Speaker | None
    recipients: Recipients
    text: str
    notes: str


def why_read_only(seat: Seat, scene: Scene) -> str:
    """Why this seat cannot write in the scene, if it cannot."""
    if seat.campaign.put_away:
        return _("This campaign has been put away.")
    if scene.put_away:
        return _("This scene has been put away.")
    if seat.is_gm:
        return ""
    if seat.is_visitor:
        return _("Only those who play in this scene can write.")
    if seat.role == Seat.Role.SPECTATOR:
        return _("Spectators read, but do not write.")
    if scene.closed:
        return _("This scene is closed.")
    if scene.off_topic or seat.campaign.is_running:
        return ""
    if seat.campaign.status == Campaign.Status.PAUSED:
        return _("This campaign is paused.")
    return _("This campaign has finished.")


def create_post(
    *,
    seat: Seat,
    scene: Scene,
    speaker: Speaker | None,
    recipients: Recipients,
    has_entries: bool = False,
    automatic: bool = False,
    **words: str,
) -> Post:
    """The caller holds the campaign's lock."""
    # It may have been closed, put away or deleted while this request waited for the lock.
    current = Scene.objects.filter(pk=scene.pk).first()
    if not current:
        raise Refusal(_("The scene has been deleted."))
    if reason := why_read_only(seat, current):
        raise Refusal(reason)
    post = Post(
        campaign=seat.campaign,
        scene=scene,
        author=seat,
        speaker=speaker,
        to_everyone=recipients.everyone,
        shown=speaker.shown if speaker else {},
        has_entries=has_entries,
        automatic=automatic,
    )
    if words:
        _set_words(post, **words)
    else:
        post.save()
    Recipient.objects.bulk_create(Recipient(post=post, speaker=recipient) for recipient in recipients.speakers)
    return post


def write_post(
    *, seat: Seat, scene: Scene, speaker: Speaker | None, recipients: Recipients, story: str, notes: str
) -> Post:
    post = create_post(seat=seat, scene=scene, speaker=speaker, recipients=recipients, story=story, notes=notes)
    stamp(seat.campaign, None if recipients.everyone else post)
    return post


def edit_post(*, seat: Seat, post: Post, story: str, notes: str) -> None:
    with locked(seat, announce=False) as seat:
        post.refresh_from_db()
        if reason := why_read_only(seat, post.scene):
            raise Refusal(reason)
        _require_unerased(post)
        if (story, notes) == (post.story, post.notes):
            return
        # Adding the first text to a roll does not count as an edit.
        if post.story or post.notes:
            quotas.require_room_for_revision(post)
            Revision.objects.create(post=post, story=post.story, notes=post.notes)
            post.edited_at = timezone.now()
        _set_words(post, story=story, notes=notes)
        stamp(seat.campaign, None if post.to_everyone else post)


def withdraw_post(*, seat: Seat, post: Post) -> None:
    if post.has_entries:
        raise Refusal(_("A post with a roll cannot be withdrawn."))
    with locked(seat, announce=False) as seat:
        post.refresh_from_db()
        if reason := why_read_only(seat, post.scene):
            raise Refusal(reason)
        _require_unerased(post)
        Post.objects.filter(pk=post.pk, withdrawn_at=None).update(withdrawn_at=timezone.now())
        stamp(seat.campaign, None if post.to_everyone else post)


def erase_post(*, seat: Seat, post: Post) -> None:
    """Remove its author's words for good, with their earlier versions and copies. The caller holds the lock."""
    post.refresh_from_db()
    words = PostWords(post)
    if words.has_text:
        post.revisions.all().delete()
        if not post.author.is_gm:
            # A player's picture must not outlast its post as a map.
            post.campaign.scenes.filter(map__in=post.images.filter(uploader=post.author)).update(map=None)
        post.erased_at = timezone.now()
        _set_words(post, story="", notes="")
    erase_texts(seat=seat, seqs={seq for quote in words.reasons for seq in (quote.seq, *quote.copies)})


def _require_unerased(post: Post) -> None:
    if post.erased_at:
        raise Refusal(_("The text of this post has been erased."))


def _set_words(post: Post, *, story: str, notes: str) -> None:
    is_new = post.pk is None
    calls = Calls(post.campaign)
    post.story, post.story_html = story, calls.marked(markup.to_html(story))
    post.notes, post.notes_html = notes, calls.marked(markup.to_html(notes))
    post.search = fold(f"{story} {notes}")
    post.save()
    if not is_new:
        post.mentions.exclude(seat__in=calls.seats).delete()
    at = post.created_at if is_new else timezone.now()
    mentions = [Mention(post=post, seat_id=seat, at=at) for seat in calls.seats - {post.author_id}]
    Mention.objects.bulk_create(mentions, ignore_conflicts=True)
    if (images := markup.images_in(f"{story} {notes}")) or not is_new:
        post.images.set(post.campaign.images.filter(id__in=images))
