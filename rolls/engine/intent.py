"""Who makes a move, on what, and for whom, checked against the reader's rights."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeVar
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BaseModel, ConfigDict

from characters.models import Character
from games.errors import Hidden, Refusal
from games.models import Entry, Prompt, Visibility
from games.services.posting import Recipients
from rolls.catalogue.base import PROMPTS, Move, Terms, belongs
from rolls.catalogue.prompts import Requested
from rolls.engine import fitness
from rolls.engine.chains import Chain
from rolls.engine.systems import system_of
from rolls.engine.table import Table

TermsT = TypeVar("TermsT", bound=Terms)
NOT_YOURS = gettext_lazy("That character is not yours, or is not in this scene.")


class MoveContext(BaseModel):
    """Where a command is played. Like the command, it is plain data."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    # Who acts. By default, the first character that the seat speaks as.
    speaker: UUID | None = None
    # None is the whole scene. A list makes it a whisper, to these and the GM.
    whisper_to: list[UUID] | None = None
    # The id of the prompt that it answers, or the number of the roll that it acts on.
    prompt: int | None = None
    roll: int | None = None
    # The ledger's last entry when its button was drawn.
    seen: int | None = None


def require_access(table: Table, move: Move) -> None:
    reader = table.reader
    if reader.is_spectator or not belongs(move.name, table.campaign.system) or (move.gm_only and not reader.is_gm):
        raise Hidden
    if table.scene_view.why_read_only:
        raise Refusal(table.scene_view.why_read_only)


@dataclass
class Intent:
    """A `MoveContext` that has been looked up and allowed."""

    actor: Character
    recipients: Recipients
    prompt: Prompt | None = None
    # With a roll, the actor is its roller, and `voice` is the character of someone else who speaks of it.
    roll: Entry | None = None
    voice: Character | None = None

    @classmethod
    def read(cls, table: Table, move: Move, context: MoveContext) -> Self:
        require_access(table, move)
        if move.answers and (context.prompt is not None or not move.unprompted):
            intent = cls._answering(table, move, context)
        elif move.on_roll:
            intent = cls._on_roll(table, move, context)
        else:
            intent = cls._speaking(table, context)
        fitness.require(system_of(table), intent.actor, move)
        return intent

    @classmethod
    def _on_roll(cls, table: Table, move: Move, context: MoveContext) -> Self:
        entries = table.reader.entries().filter(post__scene=table.scene)
        roll = entries.filter(seq=context.roll or 0).first()
        if not (roll and roll.speaker):
            raise Hidden
        # Moves act on the whole chain, and one can see what a blind roll cost without seeing the roll.
        if roll.root_id and not entries.filter(id=roll.root_id).exists():
            raise Hidden
        roller = table.character(roll.speaker_id)
        if table.reader.controls(roll.speaker):
            return cls(roller, Recipients(), roll=roll)
        if move.on_anyones and table.scene_view.voices:
            return cls(roller, Recipients(), roll=roll, voice=table.character(table.scene_view.voices[0].id))
        raise Hidden

    @classmethod
    def _answering(cls, table: Table, move: Move, context: MoveContext) -> Self:
        prompts = table.reader.prompts().filter(scene=table.scene).select_related("opened_by__post")
        prompt = prompts.filter(id=context.prompt or 0).first()
        if not prompt or not move.can_answer(prompt):
            raise Refusal(_("That has already been answered."))
        actor, cause = table.character(prompt.speaker_id), prompt.opened_by
        recipients = Recipients()
        is_read_with_its_post = cause and cause.visibility in (Visibility.OPEN, Visibility.SEALED)
        if cause and cause.post and is_read_with_its_post and not cause.post.to_everyone:
            # The answer to a whisper is whispered.
            recipients = Recipients.only(actor.speaker, *cause.post.recipients.all())
        if move.on_roll and cause:
            return cls(table.character(cause.speaker_id), recipients, prompt, cause)
        return cls(actor, recipients, prompt)

    @classmethod
    def _speaking(cls, table: Table, context: MoveContext) -> Self:
        voices = table.scene_view.voices
        if not voices:
            raise Refusal(_("You need a character to roll. Make one from the Characters page."))
        speaker = next((each for each in voices if context.speaker in (None, each.id)), None)
        if not speaker:
            raise Refusal(NOT_YOURS)
        if context.whisper_to is None:
            return cls(table.character(speaker.id), Recipients())
        chosen = [each.speaker for each in table.chosen(context.whisper_to, table.scene_view.cast, "to")]
        return cls(table.character(speaker.id), Recipients.whisper(table.reader.seat, speaker, chosen))

    @cached_property
    def chain(self) -> Chain:
        assert self.roll
        return Chain.of(self.roll)

    @property
    def reason(self) -> str:
        """That of the entry whose prompt it answers."""
        return self.prompt.reason if self.prompt else ""

    def terms(self, shape: type[TermsT]) -> TermsT:
        """For the moves that are only ever an answer to such a prompt."""
        assert self.prompt
        return shape.of(self.prompt)

    def is_answering(self, shape: type[Terms]) -> bool:
        return self.prompt is not None and issubclass(PROMPTS[self.prompt.kind], shape)

    def heading(self, reason: str, visibility: str) -> tuple[str, str]:
        """A roll's reason and visibility: the roller's, unless the GM called for the roll."""
        if self.is_answering(Requested):
            return self.reason or "…", self.terms(Requested).visibility
        return reason, visibility or Visibility.OPEN
