"""A table under the campaign's lock, and what a move can do to it: write entries, and open and close prompts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Any, Generic, TypeVar, cast
from uuid import UUID

from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils import timezone
from pydantic import JsonValue

from characters import effects
from characters.models import Character
from games.errors import Refusal
from games.ledger.draft import Draft
from games.ledger.format import digest
from games.ledger.shapes import Automatic, Step
from games.ledger.writer import append
from games.locking import ALREADY_SENT
from games.models import Entry, Post, Prompt, Relation, Visibility
from games.reading.scene_view import SceneView
from games.services.posting import Recipients, Story, create_post
from rolls.catalogue import prompts
from rolls.catalogue.base import KINDS, Command, Group, KindDetail, Terms
from rolls.catalogue.offers import OpenPrompt
from rolls.catalogue.registry import Registry
from rolls.engine import conditions, watermarks
from rolls.engine.chains import Chain
from rolls.engine.intent import Intent
from rolls.engine.plans import DetailT, Plan
from rolls.engine.systems import system_of
from rolls.engine.table import Table
from rolls.models import Combatant
from rules.base import Action, GivenT, ResultT

CommandT = TypeVar("CommandT", bound=Command)


@dataclass(frozen=True)
class Roll(Generic[DetailT]):
    """A roll's facts, whether it is being recorded now or was recorded blind and is applied later."""

    character: Character
    step: Step
    detail: DetailT

    def result_of(self, action: Action[GivenT, ResultT]) -> ResultT:
        return cast(ResultT, self.step["result"])


class Play(Table):
    intent: Intent

    def __init__(self, scene_view: SceneView, nonce: str, automatic: Automatic | None = None) -> None:
        super().__init__(scene_view)
        self.seat = scene_view.reader.seat
        self.system = system_of(self)
        # Why the site is making these moves, if nobody tapped for them.
        self.automatic = automatic
        self._nonce = nonce
        self._drafted = count()
        self._post: Post | None = None
        self._answered: Prompt | None = None
        self._unopened: list[Prompt] = []
        # The words that go with the move, until they are posted, and then their post.
        self.story: Story | None = None
        self.story_post: Post | None = None

        # What has been done so far, for `rolls.engine.performing` to finish.
        self.posts: list[Post] = []
        self.entries: list[Entry] = []
        # The ids of those whose state may have changed, and of those for whom a prompt was opened.
        self.touched: set[str] = set()
        self.prompted: set[str] = set()
        # The groups that have had a prompt closed, in order.
        self.groups: list[str] = []
        # Whether a player's prompts changed, which every open page shows.
        self.prompts_changed = False
        # The ids of those whose prompts are left to be answered by hand.
        self.by_hand: set[UUID | None] = set()

    def begin(self, intent: Intent) -> None:
        """Start on a move. One transaction may hold several."""
        self.intent = intent
        self._post = None
        self._answered = intent.prompt

    def end(self) -> None:
        self._answered = None
        self._open_prompts(None)

    @property
    def actor(self) -> Character:
        return self.intent.actor

    @property
    def answering(self) -> OpenPrompt:
        """For the moves that are only ever an answer to a prompt."""
        assert self.intent.prompt
        return OpenPrompt(self.intent.prompt, self.actor, self.reader.is_gm)

    # Posts and entries

    def speak(self, character: Character, recipients: Recipients) -> Post:
        """Begin the post that the next entries go in."""
        story = self.story
        if story and (story.speaker, story.recipients) == (character.speaker, recipients):
            self._post = self._post_story(story, has_entries=True)
            return self._post
        # Words are never read by more people, or by fewer, because of the roll that they came with.
        self.post_story_alone()
        self._post = create_post(
            seat=self.seat,
            scene=self.scene,
            speaker=character.speaker,
            recipients=recipients,
            has_entries=True,
            automatic=bool(self.automatic),
        )
        self.posts.append(self._post)
        return self._post

    def post_story_alone(self) -> None:
        if self.story:
            self._post_story(self.story, has_entries=False)

    def _post_story(self, story: Story, *, has_entries: bool) -> Post:
        self.story = None
        self.story_post = create_post(
            seat=self.seat,
            scene=self.scene,
            speaker=story.speaker,
            recipients=story.recipients,
            has_entries=has_entries,
            automatic=bool(self.automatic),
            story=story.text,
            notes=story.notes,
        )
        self.posts.append(self.story_post)
        return self.story_post

    def is_speaking_to(self, recipients: Recipients) -> bool:
        return self._post is not None and Recipients.of(self._post) == recipients

    def draft(
        self,
        detail: KindDetail,
        *,
        by: Character | None = None,
        visibility: str = Visibility.OPEN,
        reason: str = "",
        root: Entry | None = None,
        is_roll: bool = False,
    ) -> Draft:
        """Begin an entry. Unless the move has begun a post, the entry's visibility decides who the post is for."""
        by = by or self.actor
        post = self._post
        if not post:
            post = self.speak(by, self._recipients(by, visibility))
        draft = Draft(
            seat=self.seat,
            kind=detail.key(),
            detail=detail.model_copy(deep=True),
            visibility=visibility,
            nonce=self._next_nonce(),
            speaker=by.speaker,
            post=post,
            reason=reason,
            root=root,
            is_roll=is_roll,
        )
        if post.speaker == by.speaker and by.speaker.player_id not in (None, self.seat.id):
            draft.detail.by_proxy = True
        if self.automatic:
            draft.detail.automatic = self.automatic
        cause = self._answered.opened_by if self._answered else None
        if cause and not (root and root.id == cause.chain_id):
            draft.link(Relation.BUILDS_ON, cause)
        return draft

    def roll(self, plan: Plan[KindDetail, ResultT], *, by: Character | None = None) -> Draft:
        """Begin a planned roll's entry, and throw its dice."""
        draft = self.draft(plan.detail, by=by, visibility=plan.visibility, reason=plan.reason, is_roll=True)
        draft.keep_names(*plan.named)
        draft.labels |= plan.labels
        draft.run(plan.call)
        conditions.use_up(self, draft, by or self.actor)
        return draft

    def _next_nonce(self) -> str:
        """A form that makes several entries derives a nonce for each after the first."""
        index = next(self._drafted)
        return digest("nonce", f"{self._nonce}:{index}") if index else self._nonce

    def _recipients(self, by: Character, visibility: str) -> Recipients:
        if visibility == Visibility.BLIND and by.speaker.player_id != self.seat.id:
            return Recipients.only()
        if visibility in (Visibility.PRIVATE, Visibility.BLIND):
            return Recipients.only(by.speaker)
        return self.intent.recipients

    def pay(self, draft: Draft, character: Character, /, **values: JsonValue) -> None:
        """Costs come before effects: a reroll leaves them paid, and only a voiding refunds them."""
        effects.set_state(draft, character, **values)
        draft.detail.cost = len(draft.effects)

    def record(self, draft: Draft, *, settle: bool = True) -> Entry:
        """Add the entry to the ledger. Settling it gives it its effects, and prompts whoever is next."""
        if settle and draft.speaker:
            by = self.character(draft.speaker.id)
            if draft.is_blind and KINDS[draft.kind].spec.waits_if_blind:
                self.ask(prompts.Blind(), by, for_gm=True)
            elif draft.kind in SETTLERS:
                SETTLERS[draft.kind](self, draft, Roll(by, draft.steps[0], cast(KindDetail, draft.detail)))
        self.system.let_go(self, draft)
        entry = self._append(draft)
        if settle and draft.kind in FOLLOWERS and not draft.is_blind:
            FOLLOWERS[draft.kind](self, entry)
        return entry

    def announce(self, detail: KindDetail, *, by: Character | None = None, reason: str = "") -> Entry:
        """Record an entry that only says something."""
        draft = self.draft(detail, by=by, reason=reason)
        return self.record(draft)

    def _append(self, draft: Draft) -> Entry:
        try:
            entry = append(draft)
        except IntegrityError:
            raise Refusal(ALREADY_SENT) from None
        self.entries.append(entry)
        self.touched |= {effect.character for effect in draft.effects}
        if self._answered:
            Prompt.objects.filter(pk=self._answered.pk).update(closed_by=entry)
            self._answered = None
        self._open_prompts(entry)
        return entry

    def chain_of(self, entry: Entry) -> Chain:
        """Nothing can point yet at the entry that was recorded last."""
        if self.entries and entry is self.entries[-1] and not entry.root_id:
            return Chain([entry], [])
        return Chain.of(entry)

    def move_on(self) -> None:
        """A round has ended, or a fight has started or ended: it is too late for everyone's rerolls."""
        ever_cast = self.scene.castings.values_list("speaker", flat=True)
        watermarks.move_on(self.scene, {self.narrator.pk, *ever_cast, *(each.pk for each in self.cast)})

    # Prompts

    def recheck(self, combatants: Iterable[Combatant]) -> None:
        """What a character's state calls for may depend on whether they are in the fight."""
        self.touched |= {str(each.speaker_id) for each in combatants}

    def ask(
        self,
        terms: Terms,
        character: Character,
        *,
        for_gm: bool = False,
        group: str = "",
        opened_by: Entry | None = None,
        deadline: datetime | None = None,
    ) -> None:
        """Open a prompt. It belongs to the next entry recorded, unless `opened_by` names one."""
        prompt = Prompt(
            campaign=self.campaign,
            scene=self.scene,
            speaker=character.speaker,
            kind=terms.key(),
            data=terms.stored(),
            for_gm=for_gm,
            group=group,
            opened_by=opened_by,
            deadline=deadline,
            # Or a chain of steps would never stop.
            by_hand=bool(self.automatic) and terms.is_endless,
        )
        self._unopened.append(prompt)
        self.prompted.add(str(character.pk))
        self.prompts_changed |= not for_gm

    def ask_again(self, prompt: Prompt) -> None:
        Prompt.objects.filter(pk=prompt.pk).update(closed_at=None, closed_by=None)
        self.by_hand.add(prompt.speaker_id)
        self.prompted.add(str(prompt.speaker_id))
        self.prompts_changed = True

    def close(self, prompts: QuerySet[Prompt], *, resolve: bool = True) -> None:
        """Close prompts. When the last of a group closes, the group is resolved before the move ends."""
        still_open = prompts.filter(closed_at=None)
        if resolve:
            for group in still_open.exclude(group="").values_list("group", flat=True):
                if group not in self.groups:
                    self.groups.append(group)
        closed = still_open.update(closed_at=timezone.now())
        self.prompts_changed |= closed > 0

    def call_off(self, group: str) -> None:
        self.close(self.scene.prompts.filter(group=group), resolve=False)
        if group in self.groups:
            self.groups.remove(group)

    def _open_prompts(self, entry: Entry | None) -> None:
        for prompt in self._unopened:
            prompt.opened_by = prompt.opened_by or entry
        Prompt.objects.bulk_create(self._unopened)
        self._unopened = []


Handler = Callable[[Play, CommandT], None]
Settler = Callable[[Play, Draft, Roll[DetailT]], None]
Resolver = Callable[[Play, str], None]

HANDLERS = Registry[Handler[Any]]("handler")
SETTLERS = Registry[Settler[Any]]("settler")
FOLLOWERS = Registry[Callable[[Play, Entry], None]]("follower")
RESOLVERS = Registry[Resolver]("resolver")
# By system: what it works out again after every move.
AFTER_MOVES = Registry[Callable[[Play], None]]("last word")


def plays(*commands: type[CommandT]) -> Callable[[Handler[CommandT]], Handler[CommandT]]:
    """Register what carries out a command."""
    return HANDLERS.register(*commands)


def settles(*details: type[DetailT]) -> Callable[[Settler[DetailT]], Settler[DetailT]]:
    """Register what puts a roll's effects and prompts into an entry. It runs again for each version that stands."""
    return SETTLERS.register(*details)


def follows(*details: type[KindDetail]) -> Callable[[Callable[[Play, Entry], None]], Callable[[Play, Entry], None]]:
    """Register what records the further entries that one of these leads to."""
    return FOLLOWERS.register(*details)


def resolves(group: Group) -> Callable[[Resolver], Resolver]:
    """Register what happens when the last prompt of such a group closes."""

    def register(resolver: Resolver) -> Resolver:
        RESOLVERS.add(group.name, resolver)
        return resolver

    return register
