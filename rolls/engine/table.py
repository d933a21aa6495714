from collections.abc import Iterable
from functools import cached_property
from uuid import UUID

from django.utils.translation import gettext as _

from characters.models import Character, characters_of
from characters.systems import sheet_system
from games.models import Entry, Prompt, Speaker
from games.reading.scene_view import SceneView
from rolls.engine.errors import BadCommand
from rolls.models import Combatant, Fight


class Table:
    """A scene with its characters, fight and prompts, each read once and only if it is needed."""

    def __init__(self, scene_view: SceneView) -> None:
        self.scene_view = scene_view
        self.reader = scene_view.reader
        self.scene = scene_view.scene
        self.campaign = scene_view.reader.campaign
        self.sheets = sheet_system(self.campaign.system)

    @cached_property
    def _characters(self) -> dict[str, Character]:
        characters = characters_of([self.scene_view.narrator, *self.scene_view.cast])
        for character in characters:
            character.scenes_left = self._scenes_left_by(character)
        return {str(each.pk): each for each in characters}

    def _scenes_left_by(self, character: Character) -> set[int | None]:
        """Of the others in which their conditions began, those that are closed or go on without them."""
        elsewhere = {each.get("scene") for each in character.state.get("conditions", [])} - {self.scene.id}
        if not elsewhere:
            return set()
        still_in = self.campaign.scenes.filter(closed=False, castings__speaker=character.pk, castings__left_after=None)
        return elsewhere - set(still_in.values_list("id", flat=True))

    def character(self, id: UUID | str | None) -> Character:
        """Always the same object for an id, so that one move's effects add up."""
        if str(id) not in self._characters:
            self.characters([self.campaign.speakers.get(pk=str(id))])
        return self._characters[str(id)]

    def characters(self, speakers: list[Speaker]) -> list[Character]:
        """Any of the campaign's, in this scene or not."""
        for character in characters_of(speakers):
            self._characters.setdefault(str(character.pk), character)
        return [self._characters[str(speaker.id)] for speaker in speakers]

    def chosen(self, ids: Iterable[UUID], among: Iterable[Speaker], field: str) -> list[Character]:
        """The characters that a command names. Whoever stored it could not know who would still be there."""
        allowed = {speaker.id for speaker in among}
        characters = []
        for id in dict.fromkeys(ids):
            if id not in allowed:
                raise BadCommand(field, _("That character is no longer there to be chosen."))
            characters.append(self.character(id))
        return characters

    def others(self, character: Character) -> list[Speaker]:
        """The living, whom this character can roll against. The other side comes first."""
        others = [each for each in self.scene_view.living if each.id != character.pk]
        return sorted(others, key=lambda each: each.is_pc == character.speaker.is_pc)

    @property
    def narrator(self) -> Character:
        return self.character(self.scene_view.narrator.id)

    @cached_property
    def cast(self) -> list[Character]:
        return [self.character(speaker.id) for speaker in self.scene_view.cast]

    @cached_property
    def _cast_ids(self) -> set[UUID]:
        return {speaker.id for speaker in self.scene_view.cast}

    def is_in_scene(self, id: UUID) -> bool:
        return id in self._cast_ids

    @cached_property
    def fight(self) -> Fight | None:
        if not self.scene_view.is_present:
            return None
        return Fight.objects.filter(scene=self.scene).first()

    @cached_property
    def combatants(self) -> list[Combatant]:
        """Those of the fight who are still in the scene, in order."""
        if not self.fight:
            return []
        return [each for each in self.fight.combatants.all() if self.is_in_scene(each.speaker_id)]

    def combatant(self, character: Character) -> Combatant | None:
        id = character.pk
        return next((each for each in self.combatants if each.speaker_id == id), None)

    @cached_property
    def prompts(self) -> list[Prompt]:
        """Every open prompt of the scene, hidden or not. `rolls.scene.pending` picks what a reader is shown."""
        prompts = list(self.campaign.prompts.filter(scene=self.scene, closed_at=None))
        for prompt in prompts:
            prompt.scene = self.scene
            prompt.speaker = self.character(prompt.speaker_id).speaker
        return prompts


def load_causes(prompts: list[Prompt]) -> None:
    """The entries that opened them, in one query."""
    ids = [prompt.opened_by_id for prompt in prompts if prompt.opened_by_id]
    causes = Entry.objects.select_related("text").in_bulk(ids)
    for prompt in prompts:
        prompt.opened_by = causes.get(prompt.opened_by_id or 0)
