"""Telling a format by its shape. Nothing here touches the database or the network."""

from dataclasses import replace

from django.conf import settings
from django.utils.translation import gettext as _

from characters.porting import own
from characters.porting.documents import Node, documents
from characters.porting.errors import Unreadable, excerpt
from characters.porting.formats import importers
from characters.porting.foundry import system_of
from characters.porting.imported import Imported, check_count
from characters.porting.text import clean


def read_characters(text: str, *, system: str | None = None) -> list[Imported]:
    """Every character in a text. With `system`, one of another game is refused."""
    if not (text := clean(text)).strip():
        raise Unreadable(_("There is nothing in it."))
    if found := documents(text):
        check_count(len(found))
        characters = [_from_json(document) for document in found]
    else:
        characters = _from_text(text)
    for character in characters:
        if system and character.system != system:
            games = {"theirs": settings.GAME_SYSTEMS[character.system].name, "ours": settings.GAME_SYSTEMS[system].name}
            raise Unreadable(_("This is a %(theirs)s character, and the campaign plays %(ours)s.") % games)
    return [_ready_to_be_played(character) for character in characters]


def _ready_to_be_played(character: Imported) -> Imported:
    if not character.npc:
        return character
    return replace(character, if_played=importers(character.system).if_played)


def _from_json(document: Node) -> Imported:
    for read in [own.read, *(read for system in settings.GAME_SYSTEMS for read in importers(system).of_json)]:
        if character := read(document):
            return character
    if game := system_of(document):
        message = _("This Foundry file, of the system «%(system)s», holds no character that can be played here.")
        raise Unreadable(message % {"system": excerpt(game.value)})
    raise Unreadable(_("This JSON is not a character from savaged.us, Progeny, Foundry (swade or wod5e) or Cubilete."))


def _from_text(text: str) -> list[Imported]:
    for system in settings.GAME_SYSTEMS:
        for read in importers(system).of_text:
            if characters := read(text):
                return characters
    raise Unreadable(
        _("This is neither JSON nor a Savage Worlds stat block, with a line like «Attributes: Agility d6».")
    )
