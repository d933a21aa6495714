"""The picture in a book's banner: the campaign's cover, or else its mood's artwork."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from django.contrib.staticfiles import finders

from games.models import Campaign


@dataclass(frozen=True)
class Artwork:
    path: str
    content: bytes


def artwork_of(campaign: Campaign) -> Artwork:
    # As with any other image, a file that has gone from the disk does not stop the download.
    with suppress(FileNotFoundError):
        if campaign.cover:
            with campaign.cover.file.open() as file:
                return Artwork("images/cover.webp", file.read())
    drawing = Path(str(finders.find(campaign.mood.artwork)))
    return Artwork("images/mood.svg", drawing.read_bytes())
