from collections.abc import Iterable, Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from characters.models import Character
from characters.porting import own
from characters.porting.errors import Unreadable
from characters.porting.export import export_character
from characters.porting.imported import Imported
from characters.services import create_character, edit_page
from games.audience import open_seats
from games.locking import locked
from games.models import Scene, Seat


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


def copy_character(*, seat: Seat, character: Character) -> Character:
    """`seat` is the one in the campaign that gets the copy. It is an export and an import, plus the portrait."""
    with locked(seat) as seat:
        [copy] = import_characters(seat=seat, characters=[own.from_export(export_character(character))])
        if portrait := character.speaker.portrait:
            with portrait.file.open() as file:
                edit_page(seat=seat, character=copy, portrait=file.read())
    return copy
