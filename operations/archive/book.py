"""A campaign as one member may see it, in files that need nothing but a browser."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.text import slugify

from characters.models import Character, characters_of
from characters.porting.export import export_character
from characters.systems import sheet_system
from games.audience import Reader
from games.ledger.export import export_lines
from games.long_work.progress import Progress
from games.markup import to_html
from games.models import LorePage, Scene, Speaker
from games.reading.bylines import add_bylines
from games.reading.lore import Shelf, shelves_of
from games.reading.scene_view import SceneView
from operations.archive.artwork import artwork_of
from operations.archive.offline import OfflineCopy
from operations.archive.zipping import File
from rolls.scene.thread import thread_of

# This bounds memory use, and keeps each page small enough for a phone.
POSTS_PER_PAGE = 200
STYLESHEETS = ("page", "moods", "frame", "prose", "dice", "posts", "cards", "sheets", "world", "book")


@dataclass
class Chapter:
    scene: Scene
    post_ids: list[int]

    @property
    def pages(self) -> list[str]:
        count = -(-len(self.post_ids) // POSTS_PER_PAGE)
        return [f"scenes/{self.scene.slug}.{number}.html" for number in range(1, count + 1)]


class Book:
    def __init__(self, reader: Reader, progress: Progress | None = None) -> None:
        self.reader, self.campaign = reader, reader.campaign
        self.progress = progress or Progress()
        self.offline = OfflineCopy(reader)
        self.artwork = artwork_of(self.campaign)

    def files(self) -> Iterator[File]:
        chapters = self._chapters()
        # Drawing the posts takes nearly all of the time.
        self.progress.expect(sum(len(chapter.post_ids) for chapter in chapters))
        speakers = self.reader.speakers().exclude(kind=Speaker.Kind.NARRATOR).select_related("campaign", "player__user")
        cast = {_stem(each): each for each in characters_of(list(speakers.order_by("-kind", "name")))}
        shelves = shelves_of(self.reader.lore() if self.reader.is_gm else self.reader.listed_lore())
        self.offline.copies = {
            **{page.get_absolute_url(): _lore_path(page) for shelf in shelves for page in shelf.pages},
            **{chapter.scene.get_absolute_url(): chapter.pages[0] for chapter in chapters},
            **{character.get_absolute_url(): f"{stem}.html" for stem, character in cast.items()},
        }
        front_page = self.offline.html(to_html(self.campaign.front_page), root="")
        index = self._render("index", root="", chapters=chapters, cast=cast, front_page=front_page, shelves=shelves)
        yield "index.html", [index]
        yield "book.css", (Path(str(finders.find(f"css/{name}.css"))).read_bytes() for name in STYLESHEETS)
        yield self.artwork.path, [self.artwork.content]
        yield from self._scenes(chapters)
        yield from self._lore(shelves)
        for stem, character in cast.items():
            yield from self._character(stem, character)
        yield from self.offline.images()
        # Last, so that it holds every roll of the book even if play goes on meanwhile.
        yield "ledger.jsonl", export_lines(self.reader)

    def _chapters(self) -> list[Chapter]:
        posts = self.reader.posts().order_by("id").values_list("id", flat=True)
        scenes = self.reader.scenes().order_by("off_topic", "position")
        return [Chapter(scene, ids) for scene in scenes if (ids := list(posts.filter(scene=scene)))]

    def _scenes(self, chapters: list[Chapter]) -> Iterator[File]:
        paths = [None, *(path for chapter in chapters for path in chapter.pages), None]
        neighbours = zip(paths, paths[2:], strict=False)
        for chapter in chapters:
            for index, path in enumerate(chapter.pages):
                previous, following = next(neighbours)
                page = self._render(
                    "scene",
                    scene=chapter.scene,
                    map=self._map(chapter.scene),
                    number=index + 1,
                    pages=len(chapter.pages),
                    previous=previous,
                    following=following,
                    posts=self._posts(
                        chapter.scene, chapter.post_ids[index * POSTS_PER_PAGE : (index + 1) * POSTS_PER_PAGE]
                    ),
                )
                yield path, [page]

    def _posts(self, scene: Scene, ids: list[int]) -> str:
        posts = list(self.reader.posts().filter(id__in=ids).order_by("id"))
        self.progress.advance(len(ids))
        add_bylines(SceneView(self.reader, scene), posts)
        context = {"reader": self.reader, "thread": thread_of(self.reader, posts), "offline": True}
        return self.offline.html(render_to_string("rolls/passages.html", context))

    def _map(self, scene: Scene) -> str:
        context = {"scene": scene, "scene_view": SceneView(self.reader, scene)}
        return self.offline.html(render_to_string("games/map.html", context))

    def _lore(self, shelves: list[Shelf]) -> Iterator[File]:
        for shelf in shelves:
            # Read again, with its text: it may have been hidden while the book was being sent.
            for page in self.reader.lore().filter(id__in=[each.id for each in shelf.pages]):
                yield _lore_path(page), [self._render("lore_page", page=page, text=self.offline.html(page.html))]

    def _character(self, stem: str, character: Character) -> Iterator[File]:
        context: dict[str, object] = {"speaker": character.speaker}
        if self.reader.controls(character.speaker):
            profile = sheet_system(self.campaign.system).profile(character)
            context |= {"character": character, "profile": profile, "stem": stem}
            yield f"{stem}.json", [json.dumps(export_character(character), ensure_ascii=False, indent=2)]
        sheet = self.offline.html(self._render("sheet", **context))
        yield f"{stem}.html", [self._render("character", sheet=sheet, **context)]

    def _render(self, name: str, **context: object) -> str:
        shared = {"reader": self.reader, "campaign": self.campaign, "artwork": self.artwork, "root": "../"}
        return render_to_string(f"archive/{name}.html", shared | context)


def _lore_path(page: LorePage) -> str:
    return f"lore/{page.id}.html"


def _stem(character: Character) -> str:
    """Names repeat, and some have no letter that every file system takes."""
    return "characters/" + slugify(f"{character.speaker.name} {character.pk.hex[:8]}")
