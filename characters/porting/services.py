from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.db.models import Q
from django.utils.translation import gettext as _

from characters.models import Character
from characters.porting import own
from characters.porting.errors import Unreadable
from characters.porting.export import export_character
from characters.porting.imported import Imported
from characters.services import create_character, edit_page
from games.audience import Reader, open_seats
from games.locking import locked
from games.markup import images_in
from games.models import Image, Scene, Seat
from games.services.images import store_image


def check_batch(seat: Seat, characters: Sequence[Imported]) -> None:
    if len(characters) > 1 and not seat.is_gm:
        raise Unreadable(_("This holds several characters. Only a GM imports more than one at a time."))


def import_characters(*, seat: Seat, characters: Sequence[Imported], scenes: Iterable[Scene] = ()) -> list[Character]:
    """All of them or none."""
    check_batch(seat, characters)
    with locked(seat) as seat:
        return [
            create_character(
                seat=seat,
                name=each.name,
                npc=each.npc,
                description=each.description,
                sheet=each.sheet,
                state=each.state,
                scenes=scenes,
                gear=each.gear,
                notes=each.notes,
                secret_defences=each.secret_defences,
            )
            for each in (character.brought_by(seat) for character in characters)
        ]


def destinations(seat: Seat, character: Character) -> list[Seat]:
    """The same user's seats that could make this character in another campaign."""
    assert seat.user
    seats = open_seats(seat.user).filter(campaign__system=seat.campaign.system).exclude(pk=seat.pk)
    seats = seats.filter(campaign__put_away=False)
    allowed = Q(role=Seat.Role.GM)
    if character.speaker.is_pc:
        allowed |= Q(role=Seat.Role.PLAYER, campaign__sheets_locked=False)
    return list(seats.filter(allowed).order_by("campaign__name"))


def copy_character(*, seat: Seat, character: Character, reader: Reader) -> Character:
    """An export and an import, plus the pictures. `seat` gets the copy, and `reader` is its user at the old table."""
    with locked(seat) as seat:
        imported = own.from_export(export_character(character))
        description = _with_pictures_copied(imported.description, seat=seat, reader=reader)
        [copy] = import_characters(seat=seat, characters=[replace(imported, description=description)])
        if portrait := character.speaker.portrait:
            edit_page(seat=seat, character=copy, portrait=_content(portrait))
    return copy


def _with_pictures_copied(description: str, *, seat: Seat, reader: Reader) -> str:
    """Anyone can type any address into a description, so only what the reader sees in its campaign is copied."""
    for image in reader.campaign.images.filter(id__in=images_in(description)):
        if reader.sees_image(image) and (content := _content(image)):
            copy = store_image(seat=seat, content=content)
            description = description.replace(image.get_absolute_url(), copy.get_absolute_url())
    return description


def _content(image: Image) -> bytes | None:
    """A file that was lost is no reason to refuse the character."""
    try:
        with image.file.open() as file:
            return file.read()
    except FileNotFoundError:
        return None
