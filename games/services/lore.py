"""Pages of lore. No write here changes a seat's stamp, which would betray that a hidden page exists."""

from collections.abc import Collection

from django.db.models import Max
from django.utils.text import Truncator

from games import markup, quotas
from games.locking import locked
from games.models import LorePage, Seat, Speaker
from games.services import versions
from rules.text import fold

OPENING_LENGTH = 160


def words_of(page: LorePage) -> dict[str, str]:
    return {"title": page.title, "text": page.text}


def save_page(*, seat: Seat, page: LorePage, readers: Collection[Speaker] = ()) -> LorePage:
    """Store a new page, or the changes made to one. `readers` count only if it is for chosen characters."""
    if page.audience != LorePage.Audience.CHOSEN:
        readers = ()
    with locked(seat, announce=False) as seat:
        pages = seat.campaign.lore.all()
        stored = pages.filter(pk=page.pk).first()
        if not stored:
            quotas.require_room_among(pages)
        page.campaign = seat.campaign
        if not stored or stored.section != page.section:
            page.position = (pages.aggregate(last=Max("position"))["last"] or 0) + 1
        set_words(page, title=page.title, text=page.text)
        versions.keep(seat=seat, page=page, before=words_of(stored) if stored else {}, after=words_of(page))
        if stored and (stored.audience != page.audience or set(stored.readers.all()) != set(readers)):
            # Deleting an account brings back what it wrote over, which the new readers were never meant to see.
            versions.keep_only(page.versions.all(), words_of(page))
        page.readers.set(readers)
    return page


def set_words(page: LorePage, *, title: str, text: str) -> None:
    """The caller holds the campaign's lock."""
    images = page.campaign.images.all()
    page.title, page.text = title, text
    page.html = markup.to_html(text)
    page.search = fold(f"{title} {text}")
    page.opening = Truncator(markup.plain_text(page.html)).chars(OPENING_LENGTH)
    first_image = markup.first_image(page.html)
    page.thumbnail = images.filter(id=first_image).first() if first_image else None
    page.save()
    page.images.set(images.filter(id__in=markup.images_in(text)))


def move_page(*, seat: Seat, page: LorePage, up: bool) -> None:
    """Change places with its neighbour in the section, if it has one on that side."""
    with locked(seat, announce=False) as seat:
        page.refresh_from_db()
        section = seat.campaign.lore.filter(section=page.section, put_away=False)
        if up:
            neighbour = section.filter(position__lt=page.position).last()
        else:
            neighbour = section.filter(position__gt=page.position).first()
        if neighbour:
            page.position, neighbour.position = neighbour.position, page.position
            LorePage.objects.bulk_update([page, neighbour], ["position"])


def set_put_away(*, seat: Seat, page: LorePage, put_away: bool) -> None:
    with locked(seat, announce=False):
        LorePage.objects.filter(pk=page.pk).update(put_away=put_away)
