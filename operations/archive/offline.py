"""Rewrites the site's HTML to work offline."""

from collections.abc import Iterator

import nh3
from django.conf import settings
from django.core.files.storage import default_storage
from django.utils.safestring import SafeString, mark_safe

from games.audience import Reader
from games.markup import UPLOAD
from games.models import Image
from operations.archive.zipping import File

ATTRIBUTES = {
    "*": {"class", "id", "role", "aria-label", "aria-hidden"},
    "a": {"href"},
    "img": {"src", "alt", "loading"},
    "div": {"tabindex"},
    "input": {"type"},
    "ol": {"start"},
    "progress": {"value", "max"},
    "svg": {"viewBox", "fill", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin"},
    "circle": {"cx", "cy", "r"},
    "line": {"x1", "y1", "x2", "y2"},
    "path": {"d"},
    "polyline": {"points"},
    "rect": {"x", "y", "width", "height", "rx", "ry"},
}


class OfflineCopy:
    """Drops buttons and links to what the book lacks, and gathers the images that its reader may see."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self._images: dict[str, Image | None] = {}
        # The pages of the site that the book has a copy of, by their address there.
        self.copies: dict[str, str] = {}

    def html(self, html: str, *, root: str = "../") -> SafeString:
        def address(tag: str, attribute: str, value: str) -> str | None:
            if attribute not in ("href", "src"):
                return value
            if upload := UPLOAD.fullmatch(value):
                return f"{root}{_path(upload[1])}" if self._images.get(upload[1]) else None
            if copy := self.copies.get(value.removeprefix(settings.SITE_URL)):
                return f"{root}{copy}"
            return value if attribute == "href" and _leads_elsewhere(value) else None

        # nh3 swallows the errors of a callback, so the database is asked beforehand.
        self._images |= {id: self._find(id) for id in set(UPLOAD.findall(html)) - self._images.keys()}
        cleaned = nh3.clean(
            html,
            tags=nh3.ALLOWED_TAGS | {"label", "section"} | (ATTRIBUTES.keys() - {"*"}),
            clean_content_tags={"button", "datalist", "form", "script", "style"},
            attributes=ATTRIBUTES,
            attribute_filter=address,
        )
        return mark_safe(cleaned)

    def images(self) -> Iterator[File]:
        for id, image in self._images.items():
            if image:
                with image.file.open() as file:
                    yield _path(id), file.chunks()

    def _find(self, id: str) -> Image | None:
        image = self.reader.campaign.images.filter(pk=id).first()
        return image if image and self.reader.sees_image(image) and default_storage.exists(str(image.file)) else None


def _path(id: str) -> str:
    return f"images/{id}.webp"


def _leads_elsewhere(url: str) -> bool:
    return url.startswith(("http://", "https://", "mailto:")) and not f"{url}/".startswith(f"{settings.SITE_URL}/")
