"""Uploads are re-encoded, which drops their metadata and anything hidden in them."""

from io import BytesIO
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from PIL import Image as Pillow
from PIL import ImageOps

from games.limits import IMAGE_BYTES, IMAGE_PIXELS
from games.locking import locked
from games.models import Campaign, Image, Seat

FORMATS = ["JPEG", "PNG", "WEBP", "GIF"]


def reencode(upload: UploadedFile, *, longest_side: int) -> bytes:
    if (upload.size or 0) > IMAGE_BYTES:
        raise ValidationError(_("The image is larger than 5 MB."))
    too_many_pixels = ValidationError(_("The image has more than 25 megapixels."))
    try:
        with Pillow.open(upload, formats=FORMATS) as source:
            if source.width * source.height > IMAGE_PIXELS:
                raise too_many_pixels
            source.thumbnail((longest_side, longest_side))
            picture = ImageOps.exif_transpose(source).convert("RGBA")
    except Pillow.DecompressionBombError:
        raise too_many_pixels from None
    except (OSError, ValueError, SyntaxError):
        raise ValidationError(_("That is not a JPEG, PNG, WebP or GIF image, or it is damaged.")) from None
    encoded = BytesIO()
    picture.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()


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
