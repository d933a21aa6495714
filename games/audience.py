"""Who may see what. Every page, counter, search, email and export starts from a queryset made here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from games.models import (
    Campaign,
    Casting,
    Entry,
    Image,
    Link,
    LorePage,
    Mention,
    Post,
    Prompt,
    Recipient,
    Relation,
    Scene,
    Seat,
    SeatRequest,
    Speaker,
    Visibility,
)
from games.models.campaigns import VISITOR_ID
from games.rule_cache import kept_for_seat, kept_for_seats

NOTHING = Q(pk__in=[])
PLAYERS_PROMPTS = Q(for_gm=False, absent=False, unfit=False)
PROMPTS_IN_SIGHT = Q(closed_at=None, scene__put_away=False, campaign__put_away=False)
_LAST_SEQ = Subquery(Entry.objects.filter(campaign=OuterRef("campaign")).order_by("-seq").values("seq")[:1])
_OPEN_SEATS = Seat.objects.filter(closed_at=None).select_related("campaign").annotate(last_seq=_LAST_SEQ)  # type: ignore[no-redef]


def open_seats(user: User | int) -> QuerySet[Seat]:
    return _OPEN_SEATS.filter(user=user)


def listed_campaigns() -> QuerySet[Campaign]:
    """Those whose name, game, pace, free seats, pitch and cover anyone may see."""
    if not settings.TABLE_LIST:
        return Campaign.objects.none()
    return Campaign.objects.filter(listed=True, status=Campaign.Status.RECRUITING)


def is_in_pitch(campaign: Campaign, image: Image) -> bool:
    """Whether it is shown wherever the campaign presents itself: its front page, its listing and its invitations."""
    is_shown = image.id == campaign.cover_id or image.get_absolute_url() in campaign.front_page
    return is_shown and image.campaign_id == campaign.id


def requests_awaiting(seats: Sequence[Seat]) -> QuerySet[SeatRequest]:
    """Besides its author, only the GMs know of a request for a seat."""
    campaigns = _campaigns(_with_role(seats, Seat.Role.GM))
    return SeatRequest.objects.filter(campaign__in=campaigns, status=SeatRequest.Status.PENDING)


def _with_role(seats: Sequence[Seat], role: str) -> list[Seat]:
    return [seat for seat in seats if seat.role == role]


def _campaigns(seats: Sequence[Seat]) -> list[object]:
    return [seat.campaign_id for seat in seats]


def addressed_to(seats: Sequence[Seat], post: str = "") -> Q:
    """The posts that these seats may read, as a condition on a post or on a path to one, like `post__`."""

    def where(**lookups: object) -> Q:
        return Q(**{post + lookup: value for lookup, value in lookups.items()})

    readable = NOTHING
    if gms := _with_role(seats, Seat.Role.GM):
        readable |= where(campaign__in=_campaigns(gms))
    if spectators := _with_role(seats, Seat.Role.SPECTATOR):
        readable |= where(campaign__in=_campaigns(spectators), to_everyone=True, scene__open_to_spectators=True)
    if players := _with_role(seats, Seat.Role.PLAYER):
        in_cast = Casting.objects.filter(
            Q(left_after=None) | Q(left_after__gte=OuterRef(f"{post}id")),
            scene=OuterRef(f"{post}scene"),
            speaker__player__in=players,
        )
        off_topic = where(campaign__in=_campaigns(players), scene__off_topic=True)
        named = Recipient.objects.filter(post=OuterRef(f"{post}id"), speaker__player__in=players)
        readable |= where(to_everyone=True) & (off_topic | Q(Exists(in_cast))) | Q(Exists(named))
    return readable


@kept_for_seats
def posts_for(seats: Sequence[Seat]) -> QuerySet[Post]:
    return Post.objects.filter(addressed_to(seats), withdrawn_at=None)


@kept_for_seats
def mentions_of(seats: Sequence[Seat]) -> QuerySet[Mention]:
    readable = addressed_to(seats, "post__") & Q(post__withdrawn_at=None, post__scene__put_away=False)
    return Mention.objects.filter(readable, seat__in=seats)


def _opened_otherwise(seat: Seat) -> Q:
    """The entries that this seat may open whoever their post is for."""
    reveals = Link.objects.filter(
        addressed_to([seat], "source__post__"), target=OuterRef("id"), relation=Relation.REVEALS
    )
    return (
        Q(visibility=Visibility.PUBLIC)
        | Q(visibility__in=[Visibility.PRIVATE, Visibility.SEALED], speaker__player=seat)
        | Q(Exists(reveals))
    )


@kept_for_seat
def _entries_opened_otherwise(seat: Seat) -> QuerySet[Entry]:
    return Entry.objects.filter(_opened_otherwise(seat), campaign=seat.campaign_id)


def relayed_posts(campaign: Campaign) -> QuerySet[Post]:
    """What may leave the site for a channel that anyone could be reading."""
    in_time = Q(created_at__gte=F("scene__relayed_since"))
    return campaign.posts.filter(in_time, to_everyone=True, withdrawn_at=None, scene__put_away=False)


def relayed_entries(campaign: Campaign) -> QuerySet[Entry]:
    in_the_open = Q(visibility__in=[Visibility.OPEN, Visibility.PUBLIC])
    return campaign.entries.filter(in_the_open, post__in=relayed_posts(campaign))


def relayed_reveals(campaign: Campaign) -> QuerySet[Link]:
    """Hidden entries that a relayed one has opened, if they still stand."""
    undone = Link.objects.filter(target=OuterRef("target"), relation__in=[Relation.VOIDS, Relation.REPLACES])
    return Link.objects.filter(~Exists(undone), source__in=relayed_entries(campaign), relation=Relation.REVEALS)


def relayed_prompts(campaign: Campaign, *, turn: str) -> QuerySet[Prompt]:
    """The turns, whose kind is `turn`, and whatever else a relayed entry left waiting."""
    # Everyone sees who is to answer a sealed roll. That its own roller has a choice would tell of its dice.
    sealed = campaign.entries.filter(visibility=Visibility.SEALED, post__in=relayed_posts(campaign))
    is_challenged = Q(opened_by__in=sealed) & ~Q(speaker=F("opened_by__speaker"))
    return campaign.prompts.filter(
        PROMPTS_IN_SIGHT,
        PLAYERS_PROMPTS,
        Q(kind=turn) | Q(opened_by__in=relayed_entries(campaign)) | is_challenged,
        held=False,
        scene__relayed_since__isnull=False,
        campaign__status__in=Campaign.RUNNING,
    )


@kept_for_seats
def scenes_for(seats: Sequence[Seat]) -> QuerySet[Scene]:
    players = _with_role(seats, Seat.Role.PLAYER)
    visible = Q(campaign__in=_campaigns(_with_role(seats, Seat.Role.GM)))
    visible |= Q(campaign__in=_campaigns(_with_role(seats, Seat.Role.SPECTATOR)), open_to_spectators=True)
    if players:
        visible |= Q(campaign__in=_campaigns(players), off_topic=True)
        visible |= Q(Exists(Casting.objects.filter(scene=OuterRef("id"), speaker__player__in=players)))
    return Scene.objects.filter(visible, campaign__in=_campaigns(seats))


@kept_for_seats
def prompts_awaiting(seats: Sequence[Seat]) -> QuerySet[Prompt]:
    """What waits for these very seats. A GM sees more than that, in `Reader.prompts`."""
    for_gm = Q(campaign__in=_campaigns(_with_role(seats, Seat.Role.GM))) & (~PLAYERS_PROMPTS | Q(speaker__player=None))
    for_player = PLAYERS_PROMPTS & Q(speaker__player__in=seats)
    return Prompt.objects.filter(
        for_gm | for_player,
        PROMPTS_IN_SIGHT,
        held=False,
        campaign__in=_campaigns(seats),
        campaign__status__in=Campaign.RUNNING,
    )


@dataclass(frozen=True)
class Reader:
    """One open seat's view of its campaign."""

    seat: Seat

    @classmethod
    def as_gm(cls, campaign: Campaign) -> Self:
        """For the operator's commands and the site's own checks, which have no seat."""
        return cls(Seat(campaign=campaign, role=Seat.Role.GM))

    @classmethod
    def as_visitor(cls, campaign: Campaign) -> Self | None:
        """Whoever has no seat at a public campaign reads it as a spectator."""
        if not campaign.is_public:
            return None
        return cls(Seat(id=VISITOR_ID, campaign=campaign, role=Seat.Role.SPECTATOR))

    @property
    def campaign(self) -> Campaign:
        return self.seat.campaign

    @property
    def is_gm(self) -> bool:
        return self.seat.is_gm

    @property
    def seen(self) -> int | None:
        """The ledger's last entry when the request began. A page shows at least that much, and its buttons say so."""
        return self.seat.last_seq

    @property
    def is_spectator(self) -> bool:
        return self.seat.role == Seat.Role.SPECTATOR

    @property
    def is_visitor(self) -> bool:
        return self.seat.is_visitor

    def controls(self, speaker: Speaker) -> bool:
        """Whether this seat may act as the speaker, and so read their sheet."""
        return self.is_gm or speaker.player_id == self.seat.id

    def plays(self, speaker: Speaker) -> bool:
        """Whether this seat decides ahead for the speaker. A GM may act for a player, but only by hand."""
        if speaker.player_id:
            return speaker.player_id == self.seat.id
        return self.is_gm and not speaker.is_narrator

    def may_edit(self, post: Post) -> bool:
        mine = post.author_id == self.seat.id and not (post.withdrawn_at or post.erased_at)
        return mine and (post.speaker is None or self.controls(post.speaker))

    def answers(self, prompt: Prompt) -> bool:
        return self.is_gm or (not prompt.is_gms and self.controls(prompt.speaker))

    def scenes(self) -> QuerySet[Scene]:
        return self.campaign.scenes.all() if self.is_gm else scenes_for([self.seat])

    def listed_scenes(self) -> QuerySet[Scene]:
        return self.scenes().filter(put_away=False)

    def posts(self) -> QuerySet[Post]:
        """A GM still sees a withdrawn post, marked as such."""
        return self.campaign.posts.all() if self.is_gm else posts_for([self.seat])

    def entries(self) -> QuerySet[Entry]:
        entries = self.campaign.entries.all()
        if self.is_gm:
            return entries
        is_open = Q(visibility=Visibility.OPEN) & addressed_to([self.seat], "post__")
        return entries.filter(is_open | _opened_otherwise(self.seat))

    def opens(self, entries: Sequence[Entry]) -> set[int]:
        """Which of these entries, all of them on posts that this seat reads, it may open too."""
        hidden = {entry.id for entry in entries if entry.visibility != Visibility.OPEN and not self.is_gm}
        if hidden:
            opened = _entries_opened_otherwise(self.seat).filter(id__in=hidden)
            hidden -= set(opened.values_list("id", flat=True))
        return {entry.id for entry in entries} - hidden

    def speakers(self) -> QuerySet[Speaker]:
        """The GM's NPCs are secret until they share a scene with the reader or speak to them."""
        speakers = self.campaign.speakers.all()
        if self.is_gm:
            return speakers
        if self.is_spectator:
            here = Q(scene__open_to_spectators=True)
        else:
            here = Q(scene__castings__speaker__player=self.seat, scene__castings__left_after=None)
        met = Casting.objects.filter(here, speaker=OuterRef("id"), left_after=None)
        heard = self.posts().filter(speaker=OuterRef("id"))
        return speakers.filter(~Q(kind=Speaker.Kind.NPC) | Exists(met) | Exists(heard))

    def prompts(self) -> QuerySet[Prompt]:
        prompts = self.campaign.prompts.filter(PROMPTS_IN_SIGHT)
        return prompts if self.is_gm else prompts.filter(PLAYERS_PROMPTS, speaker__player=self.seat)

    def lore(self) -> QuerySet[LorePage]:
        pages = self.campaign.lore.all()
        if self.is_gm:
            return pages
        if self.is_spectator:
            return pages.filter(audience=LorePage.Audience.MEMBERS)
        for_all = Q(audience__in=[LorePage.Audience.MEMBERS, LorePage.Audience.PLAYERS])
        named = LorePage.objects.filter(id=OuterRef("id"), readers__player=self.seat)
        return pages.filter(for_all | Q(Exists(named), audience=LorePage.Audience.CHOSEN))

    def listed_lore(self) -> QuerySet[LorePage]:
        return self.lore().filter(put_away=False)

    def present_scenes(self) -> QuerySet[Scene]:
        """Without those that all of a player's characters have left, where they see nothing new."""
        if self.is_gm or self.is_spectator:
            return self.scenes()
        here = Casting.objects.filter(scene=OuterRef("id"), speaker__player=self.seat, left_after=None)
        return self.scenes().filter(Q(off_topic=True) | Exists(here))

    def sees_image(self, image: Image) -> bool:
        url = image.get_absolute_url()
        return (
            self.is_gm
            or image.uploader_id == self.seat.id
            or is_in_pitch(self.campaign, image)
            or self.posts().filter(images=image).exists()
            or self.speakers().filter(Q(portrait=image) | Q(description__contains=url)).exists()
            or self.lore().filter(images=image).exists()
            or self.present_scenes().filter(map=image).exists()
        )
