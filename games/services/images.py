from uuid import UUID

from django.core.files.base import ContentFile
from django.utils.crypto import salted_hmac

from games.locking import locked
from games.models import Campaign, Image, Seat


def store_image(*, seat: Seat, content: bytes) -> Image:
    """The id follows from the uploader and the picture, so that sending it twice stores it once."""
    key = salted_hmac("image", seat.id.bytes + content, algorithm="sha256")
    with locked(seat, announce=False):
        image, is_new = Image.objects.get_or_create(
            id=UUID(bytes=key.digest()[:16], version=4), campaign=seat.campaign, uploader=seat
        )
        if is_new:
            image.file.save(f"{seat.campaign_id}/{image.id}.webp", ContentFile(content))
    return image


def set_cover(*, seat: Seat, content: bytes | None) -> None:
    """With no content, the campaign goes back to its mood's artwork."""
    with locked(seat):
        cover = store_image(seat=seat, content=content) if content else None
        Campaign.objects.filter(pk=seat.campaign_id).update(cover=cover)
