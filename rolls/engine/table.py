from functools import cached_property
from typing import TYPE_CHECKING

from characters.models import Character, characters_of
from characters.systems import sheet_system
from games.models import Prompt, Speaker
from games.reading.scene_view import SceneView
from rolls.models import Combatant, Fight
from rolls.systems import play_system

if TYPE_CHECKING:
    from rolls.scene.offers import Pending


class Table:
    """A scene with its characters, fight and prompts, each read once and only if it is needed."""

    def __init__(self, scene_view: SceneView) -> None:
        self.scene_view, self.reader, self.scene = scene_view, scene_view.reader, scene_view.scene
        self.campaign = scene_view.reader.campaign
        self.system = play_system(self.campaign.system)
        self.sheets = sheet_system(self.campaign.system)
        self.pending: list[Pending] | None = None

    @cached_property
    def _characters(self) -> dict[str, Character]:
        return {str(each.pk): each for each in characters_of([self.scene_view.narrator, *self.scene_view.cast])}

    def character(self, id: object) -> Character:
        """Always the same object for an id, so that one move's effects add up."""
        return self._characters.get(str(id)) or self.characters([self.campaign.speakers.get(pk=str(id))])[0]

    def characters(self, speakers: list[Speaker]) -> list[Character]:
        """Any of the campaign's, in this scene or not."""
        return [self._characters.setdefault(str(each.pk), each) for each in characters_of(speakers)]

    @property
    def narrator(self) -> Character:
        return self.character(self.scene_view.narrator.id)

    @property
    def cast(self) -> list[Character]:
        return [self.character(speaker.id) for speaker in self.scene_view.cast]

    @cached_property
    def fight(self) -> Fight | None:
        fight = Fight.objects.filter(scene=self.scene).first()
        return fight if self.scene_view.is_present else None

    @cached_property
    def combatants(self) -> list[Combatant]:
        """Those of the fight who are still in the scene, in order."""
        in_scene = {speaker.id for speaker in self.scene_view.cast}
        combatants = self.fight.combatants.all() if self.fight else []
        return [each for each in combatants if each.speaker_id in in_scene]

    def combatant(self, character: Character) -> Combatant | None:
        return next((each for each in self.combatants if each.speaker_id == character.pk), None)

    @cached_property
    def acting(self) -> list[Combatant]:
        return self.whose_turn()

    def yet_to_act(self) -> list[Combatant]:
        return [
            each
            for each in sorted(self.combatants, key=lambda each: -each.rank)
            if not (each.acted or each.on_hold) and self.system.fights.takes_turn(self.character(each.speaker_id), each)
        ]

    def whose_turn(self) -> list[Combatant]:
        waiting = self.yet_to_act()
        if not waiting or not self.fight:
            return []
        npc_ranks = [each.rank for each in waiting if not self.character(each.speaker_id).speaker.is_pc]
        lowest = max(npc_ranks, default=-1) + 1 if self.fight.free_order else waiting[0].rank
        return [each for each in waiting if each.rank >= min(lowest, waiting[0].rank)]

    @cached_property
    def prompts(self) -> list[Prompt]:
        """Every open prompt of the scene, hidden or not. `rolls.scene.offers` picks what a reader is shown."""
        prompts = list(self.campaign.prompts.filter(scene=self.scene, closed_at=None))
        for prompt in prompts:
            prompt.campaign, prompt.scene = self.campaign, self.scene
            prompt.speaker = self.character(prompt.speaker_id).speaker
        return prompts
