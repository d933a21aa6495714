"""Who makes a move, on what, and for whom: read from the request and checked against the reader's rights."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar

from django.db.models import Model, QuerySet
from django.http import Http404
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from characters.models import Character
from games.errors import Refusal
from games.forms import RecipientsForm
from games.models import Entry, Prompt, Visibility
from games.services.posting import Recipients
from rolls.engine import fitness
from rolls.engine.chains import Chain
from rolls.engine.table import Table
from rolls.registry import MOVES, Move, belongs

M = TypeVar("M", bound=Model)

# The query parameters that say this. They travel in a dialog's address, and not in its fields.
PARAMETERS = ("speaker", "audience", "to", "prompt", "roll")


def as_data(fields: Mapping[str, Any]) -> MultiValueDict[str, Any]:
    return MultiValueDict(
        {
            name: [str(each) for each in (value if isinstance(value, list) else [value])]
            for name, value in fields.items()
        }
    )


def find_move(table: Table, name: str) -> Move:
    move = MOVES.get(name)
    if not move or not belongs(name, table.campaign.system) or (move.gm_only and not table.reader.is_gm):
        raise Http404
    return move


@dataclass
class Intent:
    actor: Character
    recipients: Recipients
    prompt: Prompt | None = None
    # With a roll, the actor is its roller, and `voice` is the character of someone else who speaks of it.
    roll: Entry | None = None
    voice: Character | None = None

    @classmethod
    def read(cls, table: Table, move: Move, data: MultiValueDict[str, Any]) -> Self:
        if table.reader.is_spectator:
            raise Http404
        if table.scene_view.why_read_only:
            raise Refusal(table.scene_view.why_read_only)
        if move.answers and (data.get("prompt") or not move.unprompted):
            intent = cls._answering(table, move, data)
        elif move.on_roll:
            intent = cls._on_roll(table, move, data)
        else:
            intent = cls._speaking(table, data)
        fitness.require(table.system, intent.actor, move)
        return intent

    @classmethod
    def _on_roll(cls, table: Table, move: Move, data: MultiValueDict[str, Any]) -> Self:
        entries = table.reader.entries().filter(post__scene=table.scene)
        roll = _numbered(entries, "seq", data.get("roll"))
        # Moves act on the whole chain, and one can see what a blind roll cost without seeing the roll.
        if not (roll and roll.speaker) or (roll.root_id and not entries.filter(id=roll.root_id).exists()):
            raise Http404
        if table.reader.controls(roll.speaker):
            return cls(table.character(roll.speaker_id), Recipients(), roll=roll)
        if move.on_anyones and table.scene_view.voices:
            voice = table.character(table.scene_view.voices[0].id)
            return cls(table.character(roll.speaker_id), Recipients(), roll=roll, voice=voice)
        raise Http404

    @classmethod
    def _answering(cls, table: Table, move: Move, data: MultiValueDict[str, Any]) -> Self:
        prompts = table.reader.prompts().filter(scene=table.scene).select_related("opened_by__post")
        prompt = _numbered(prompts, "id", data.get("prompt"))
        if not prompt or not move.can_answer(prompt):
            raise Refusal(_("That has already been answered."))
        actor, cause, recipients = table.character(prompt.speaker_id), prompt.opened_by, Recipients()
        shown_to_readers = cause and cause.visibility in (Visibility.OPEN, Visibility.SEALED)
        if cause and cause.post and shown_to_readers and not cause.post.to_everyone:
            # The answer to a whisper is whispered.
            recipients = Recipients.only(actor.speaker, *cause.post.recipients.all())
        if move.on_roll and cause:
            return cls(table.character(cause.speaker_id), recipients, prompt, cause)
        return cls(actor, recipients, prompt)

    @classmethod
    def _speaking(cls, table: Table, data: MultiValueDict[str, Any]) -> Self:
        if not table.scene_view.voices:
            raise Refusal(_("You need a character to roll. Make one from the Characters page."))
        data = data.copy()
        data.setdefault("speaker", str(table.scene_view.voices[0].id))
        form = RecipientsForm(data, scene_view=table.scene_view)
        if not form.is_valid():
            if "speaker" in form.errors:
                raise Refusal(_("That character is not yours, or is not in this scene."))
            raise Refusal(" ".join(str(error) for errors in form.errors.values() for error in errors))
        return cls(table.character(form.cleaned_data["speaker"].id), form.recipients)

    @cached_property
    def chain(self) -> Chain:
        assert self.roll
        return Chain.of(self.roll)

    @property
    def reason(self) -> str:
        return self.prompt.reason if self.prompt else ""

    @property
    def terms(self) -> dict[str, Any]:
        """What the prompt being answered fixes."""
        return self.prompt.data if self.prompt else {}


def number_in(text: object) -> int | None:
    if isinstance(text, str) and text.isascii() and text.isdigit() and len(text) < 10:
        return int(text)
    return None


def _numbered(rows: QuerySet[M], field: str, text: str | None) -> M | None:
    number = number_in(text)
    return None if number is None else rows.filter(**{field: number}).first()
