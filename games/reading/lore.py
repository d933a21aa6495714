"""The pages of lore that one reader finds, in their order."""

from dataclasses import dataclass

from django.db.models import QuerySet

from games.models import LorePage


@dataclass(frozen=True)
class Shelf:
    """A section's pages."""

    section: LorePage.Section
    pages: list[LorePage]

    @property
    def title(self) -> str:
        return str(self.section.label)

    @property
    def icon(self) -> str:
        return self.pages[0].icon


def shelves_of(pages: QuerySet[LorePage]) -> list[Shelf]:
    """A section with none of these pages is left out. The pages come without their long texts."""
    listed = list(pages.defer("text", "html", "search").prefetch_related("readers"))
    shelves = [Shelf(section, [page for page in listed if page.section == section]) for section in LorePage.Section]
    return [shelf for shelf in shelves if shelf.pages]


def order_of(shelves: list[Shelf]) -> str:
    """A button that moves a page sends this back, which shows if the list was stale."""
    return " ".join(page.id.hex[:8] for shelf in shelves for page in shelf.pages)


def neighbours_of(page: LorePage, shelves: list[Shelf]) -> tuple[LorePage | None, LorePage | None]:
    """The page before it and the page after it."""
    row = [None, *(each for shelf in shelves for each in shelf.pages), None]
    if page not in row:
        return None, None
    place = row.index(page)
    return row[place - 1], row[place + 1]
