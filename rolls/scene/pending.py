"""The prompts that a reader is shown, each with the buttons that they may press."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext as _

from characters.models import characters_of
from games.audience import Reader
from games.lazy_text import LazyText
from games.models import Prompt
from rolls.catalogue.base import prompt_kind_of
from rolls.catalogue.commands import Dismiss
from rolls.catalogue.offers import BUTTONS, SUMMARIES, Offer, OpenPrompt, with_params
from rolls.catalogue.prompts import Turn
from rolls.engine import fitness
from rolls.engine.systems import SYSTEMS
from rolls.engine.table import Table, load_causes

NPC_TURNS_UNFOLDED = 3


@dataclass
class Pending:
    prompt: Prompt
    # It waits for this reader, and is not just something that they could do for another.
    mine: bool
    detail: LazyText
    offers: list[Offer]
    # It is much like one before it, as the turns of a squad are. Its buttons are drawn only when asked for.
    folded: bool = False

    @property
    def label(self) -> str:
        if self.is_about_to_land:
            return _("A blow is about to land on %(name)s") % {"name": self.prompt.speaker}
        if self.mine and self.is_turn and not self.prompt.awaits_gm:
            return _("Your turn, %(name)s") % {"name": self.prompt.speaker}
        return self.prompt.label

    @property
    def is_about_to_land(self) -> bool:
        return self.prompt.held and prompt_kind_of(self.prompt).strikes

    @property
    def invites_story(self) -> bool:
        return any(offer.move.with_story for offer in self.offers)

    @property
    def is_turn(self) -> bool:
        return self.prompt.kind == Turn.key()

    @property
    def usual(self) -> list[Offer]:
        return [offer for offer in self.offers if not offer.is_seldom]

    @property
    def seldom(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.is_seldom]

    @property
    def primary(self) -> list[Offer]:
        """The one button that answers it, if there is such a one."""
        return [offer for offer in self.offers if offer.primary][:1]


def pending_at(table: Table) -> list[Pending]:
    """The scene's prompts, but for the GM's own. One that the reader cannot answer has no detail and no buttons."""
    if table.scene_view.is_put_away:
        return []
    reader = table.reader
    prompts = [prompt for prompt in table.prompts if reader.is_gm or not prompt.is_gms]
    load_causes([prompt for prompt in prompts if reader.answers(prompt)])
    pending = []
    for prompt in prompts:
        pending.append(_pending(reader, OpenPrompt(prompt, table.character(prompt.speaker_id), reader.is_gm)))
    return _in_turn(pending)


def pending_across(readers: Mapping[UUID, Reader], prompts: list[Prompt]) -> list[Pending]:
    """Prompts of any scenes, which the audience rule has already picked."""
    load_causes(prompts)
    pending = []
    for prompt, character in zip(prompts, characters_of([prompt.speaker for prompt in prompts]), strict=True):
        reader = readers[prompt.campaign_id]
        prompt.campaign = prompt.scene.campaign = reader.campaign
        pending.append(_pending(reader, OpenPrompt(prompt, character, reader.is_gm)))
    return _in_turn(pending)


def _pending(reader: Reader, asked: OpenPrompt) -> Pending:
    prompt, kind = asked.prompt, prompt_kind_of(asked.prompt)
    if not reader.answers(prompt):
        return Pending(prompt, False, "", [])
    offers = fitness.possible(SYSTEMS[reader.campaign.system], asked.character, BUTTONS[prompt.kind](asked))
    if reader.is_gm and kind.dismissal and not kind.derived:
        offers.append(Offer(Dismiss, kind.dismissal))
    is_theirs = reader.is_gm if prompt.awaits_gm else prompt.speaker.player_id == reader.seat.id
    mine = is_theirs and not prompt.held
    detail = SUMMARIES[prompt.kind](asked) if prompt.kind in SUMMARIES else ""
    return Pending(prompt, mine, detail, [_answering(prompt, offer) for offer in offers])


def _answering(prompt: Prompt, offer: Offer) -> Offer:
    """Not every button of a prompt answers it: a turn offers attacks, and goes on after them."""
    if not offer.move.can_answer(prompt):
        return offer
    return with_params([offer], prompt=prompt.id)[0]


def _in_turn(pending: list[Pending]) -> list[Pending]:
    """Leave out the turn of whoever has something to answer first, and fold those of a squad or a crowd."""
    busy = set()
    for each in pending:
        if prompt_kind_of(each.prompt).before_turn:
            busy.add((each.prompt.scene_id, each.prompt.speaker_id))
    listed, scenes_with_a_squad = [], set()
    npc_turns: Counter[int] = Counter()
    for each in pending:
        prompt = each.prompt
        if each.is_turn:
            if (prompt.scene_id, prompt.speaker_id) in busy:
                continue
            if Turn.of(prompt).squad:
                each.folded = prompt.scene_id in scenes_with_a_squad
                scenes_with_a_squad.add(prompt.scene_id)
            elif not prompt.speaker.is_pc:
                npc_turns[prompt.scene_id] += 1
                each.folded = npc_turns[prompt.scene_id] > NPC_TURNS_UNFOLDED
        listed.append(each)
    return listed
