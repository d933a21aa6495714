from uuid import UUID

from django.core.files.base import ContentFile
from django.utils.crypto import salted_hmac

from games.locking import locked
from games.models import Campaign, Image, Seat
from games.quotas import require_room_for_upload


def store_image(*, seat: Seat, content: bytes) -> Image:
    """The id follows from the uploader and the picture, so that sending it twice stores it once."""
    key = salted_hmac("image", seat.id.bytes + content, algorithm="sha256")
    image_id = UUID(bytes=key.digest()[:16], version=4)
    with locked(seat, announce=False):
        image = Image.objects.filter(pk=image_id).first()
        if not image:
            require_room_for_upload(seat.user_id, len(content))
            image = Image.objects.create(id=image_id, campaign=seat.campaign, uploader=seat)
            image.file.save(f"{seat.campaign_id}/{image.id}.webp", ContentFile(content))
    return image


def set_cover(*, seat: Seat, content: bytes | None) -> None:
    """With no content, the campaign goes back to its mood's artwork."""
    with locked(seat):
        cover = store_image(seat=seat, content=content) if content else None
        Campaign.objects.filter(pk=seat.campaign_id).update(cover=cover)
