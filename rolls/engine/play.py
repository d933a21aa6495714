"""The one path from a form to the ledger: lock, check the right to act, roll, record, apply, prompt."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from django import forms
from django.db import IntegrityError
from django.utils import timezone

from characters import effects
from characters.models import Character
from characters.rule_errors import explain
from games.audience import Reader
from games.errors import Refusal
from games.ledger.draft import Draft, new_nonce
from games.ledger.format import digest
from games.ledger.writer import append
from games.locking import ALREADY_SENT, once, stamp
from games.models import Entry, Post, Prompt, Relation, Scene, Seat, Visibility
from games.reading.scene_view import SceneView
from games.services.posting import Recipients, create_post
from games.services.prompts import route_prompts
from rolls.engine import reminders, staleness, watermarks
from rolls.engine.intent import Intent, as_data, find_move, number_in
from rolls.engine.table import Table
from rolls.models import Combatant
from rolls.registry import GROUPS, KINDS, Asked, Roll
from rules.errors import RuleError


class InvalidForm(Exception):
    def __init__(self, form: forms.Form) -> None:
        super().__init__(form.errors.as_text())
        self.form = form


def perform(*, seat: Seat, scene: Scene, move: str, fields: Mapping[str, Any], paced: bool = True) -> Post | None:
    """Carry out a move as one transaction, and give the post that it made, if any."""

    def act(seat: Seat, nonce: str) -> Post | None:
        play = Play(SceneView(Reader(seat), scene), nonce)
        play.run(move, fields)
        return play.finish()

    # A page that has caught up may send the same form again, having seen more.
    sent = {name: value for name, value in fields.items() if name != "seen"}
    try:
        return once(seat=seat, fields={**sent, "move": move, "scene": scene.id}, act=act, paced=paced)
    except RuleError as error:
        raise Refusal(explain(error)) from None


class Play(Table):
    """A table under the campaign's lock, and what a move does to it."""

    intent: Intent

    def __init__(self, scene_view: SceneView, nonce: str) -> None:
        super().__init__(scene_view)
        self.seat = scene_view.reader.seat
        # A form that makes several entries derives a nonce for each after the first.
        self._nonces = (digest("nonce", f"{nonce}:{index}") if index else nonce for index in count())
        self._posts: list[Post] = []
        self._touched: set[str] = set()
        self._asked: list[Prompt] = []
        self._groups: dict[str, None] = {}
        self._post: Post | None = None
        self._answered: Prompt | None = None
        self._entries: list[Entry] = []
        # Those for whom a prompt was opened, or opened again.
        self._prompted: set[str] = set()
        self.shows = False

    @property
    def actor(self) -> Character:
        return self.intent.actor

    @property
    def answering(self) -> Asked:
        """For the moves that are only ever an answer to a prompt."""
        assert self.intent.prompt
        return Asked(self.intent.prompt, self.actor, self.reader.is_gm)

    def run(self, name: str, fields: Mapping[str, Any]) -> None:
        move, data = find_move(self, name), as_data(fields)
        self.intent = intent = Intent.read(self, move, data)
        self._post, self._answered, self._entries = None, intent.prompt, []
        staleness.require_fresh(self.scene, move, intent, number_in(fields.get("seen")))
        form = move.form(data, table=self, intent=intent) if move.form else None
        if form and not form.is_valid():
            raise InvalidForm(form)
        if intent.prompt and intent.prompt.kind in reminders.of_state():
            # It stays for as long as the state calls for it.
            self._touched.add(str(intent.prompt.speaker_id))
        elif intent.prompt:
            self.close(Prompt.objects.filter(pk=intent.prompt.pk))
        if form:
            move.play(self, form)
        else:
            move.play(self)
        self._open_prompts(None)
        if self._entries:
            staleness.remember(self.scene, move, intent, self._entries[0])

    def finish(self) -> Post | None:
        self._answered = None
        while self._groups:
            group = next(iter(self._groups))
            del self._groups[group]
            if not self.scene.prompts.filter(group=group, closed_at=None).exists():
                GROUPS[group.partition(":")[0]](self, group)
                self._open_prompts(None)
        touched = sorted((self.character(id) for id in self._touched), key=str)
        effects.store(self.sheets, touched)
        reminders.follow_state(self, touched)
        reminders.follow_fight(self)
        if concerned := self._touched | self._prompted:
            reminders.follow_fitness(self, [self.character(id) for id in concerned])
        if concerned or (self.fight and self.scene.closed):
            route_prompts(self.scene)
        for post in self._posts:
            if post.speaker and post.shown != post.speaker.shown:
                post.shown = post.speaker.shown
                post.save(update_fields=["shown"])
        whisper = len(self._posts) == 1 and not self._posts[0].to_everyone and not (touched or self.shows)
        stamp(self.campaign, self._posts[0] if whisper else None)
        return self._posts[0] if self._posts else None

    # Posts and entries

    def speak(self, character: Character, recipients: Recipients) -> Post:
        """Begin the post that the next entries go in."""
        self._post = create_post(
            seat=self.seat, scene=self.scene, speaker=character.speaker, recipients=recipients, has_entries=True
        )
        self._posts.append(self._post)
        return self._post

    def is_speaking_to(self, recipients: Recipients) -> bool:
        return self._post is not None and Recipients.of(self._post) == recipients

    def draft(self, kind: str, *, by: Character | None = None, visibility: str = "", **fields: Any) -> Draft:
        """Begin an entry. Unless the move has begun a post, the entry's visibility decides who the post is for."""
        by, visibility = by or self.actor, visibility or Visibility.OPEN
        post = self._post or self.speak(by, self._recipients(by, visibility))
        draft = Draft(
            seat=self.seat,
            kind=kind,
            visibility=visibility,
            nonce=next(self._nonces),
            speaker=by.speaker,
            post=post,
            **fields,
        )
        if post.speaker == by.speaker and by.speaker.player_id not in (None, self.seat.id):
            draft.detail["by_proxy"] = True
        if self._answered and (cause := self._answered.opened_by) and cause.chain_id != getattr(draft.root, "id", None):
            draft.link(Relation.BUILDS_ON, cause)
        return draft

    def _recipients(self, by: Character, visibility: str) -> Recipients:
        if visibility == Visibility.BLIND and by.speaker.player_id != self.seat.id:
            return Recipients.only()
        if visibility in (Visibility.PRIVATE, Visibility.BLIND):
            return Recipients.only(by.speaker)
        return self.intent.recipients

    def pay(self, draft: Draft, character: Character, /, **values: Any) -> None:
        """Costs come before effects: a reroll leaves them paid, and only a voiding refunds them."""
        effects.set_state(draft, character, **values)
        draft.detail["cost"] = len(draft.effects)

    def record(self, draft: Draft, *, settle: bool = True) -> Entry:
        kind = KINDS[draft.kind]
        if draft.is_roll:
            result = draft.steps[0]["result"]
            draft.outcome = result.get("outcome") or {True: "success", False: "failure"}.get(result.get("passed"), "")
        if settle and kind.settle and draft.speaker:
            by = self.character(draft.speaker.id)
            if draft.is_blind:
                self.ask("blind", by, for_gm=True)
            else:
                step = draft.steps[0]
                kind.settle(self, draft, Roll(by, step["input"], step["result"], draft.detail))
        self.system.let_go(self, draft)
        entry = self._append(draft)
        if settle and kind.follow and not draft.is_blind:
            kind.follow(self, entry)
        return entry

    def _append(self, draft: Draft) -> Entry:
        try:
            entry = append(draft)
        except IntegrityError:
            raise Refusal(ALREADY_SENT) from None
        self._entries.append(entry)
        self._touched |= {effect["character"] for effect in draft.effects}
        if self._answered:
            Prompt.objects.filter(pk=self._answered.pk).update(closed_by=entry)
            self._answered = None
        self._open_prompts(entry)
        return entry

    # Prompts

    def recheck(self, combatants: Iterable[Combatant]) -> None:
        """What a character's state calls for may depend on whether they are in the fight."""
        self._touched |= {str(each.speaker_id) for each in combatants}

    def ask(self, kind: str, character: Character, /, *, data: Mapping[str, Any] | None = None, **fields: Any) -> None:
        """Open a prompt. It belongs to the next entry recorded, unless `opened_by` names one."""
        fields = {"campaign": self.campaign, "scene": self.scene, "speaker": character.speaker, **fields}
        self._asked.append(Prompt(kind=kind, data=dict(data or {}), **fields))
        self._prompted.add(str(character.pk))
        self.shows |= not fields.get("for_gm")

    def ask_again(self, prompt: Prompt) -> None:
        Prompt.objects.filter(pk=prompt.pk).update(closed_at=None, closed_by=None)
        self._prompted.add(str(prompt.speaker_id))
        self.shows = True

    def move_on(self) -> None:
        """A round has ended, or a fight has started or ended: it is too late for everyone's rerolls."""
        ever_cast = self.scene.castings.values_list("speaker", flat=True)
        watermarks.move_on(self.scene, {self.narrator.pk, *ever_cast, *(each.pk for each in self.cast)})

    def close(self, prompts: Any, *, resolve: bool = True) -> None:
        """Close prompts. When the last of a group closes, the group is resolved before the move ends."""
        prompts = prompts.filter(closed_at=None)
        if resolve:
            self._groups |= dict.fromkeys(prompts.exclude(group="").values_list("group", flat=True))
        self.shows |= bool(prompts.update(closed_at=timezone.now()))

    def call_off(self, group: str) -> None:
        self.close(self.scene.prompts.filter(group=group), resolve=False)
        self._groups.pop(group, None)

    def _open_prompts(self, entry: Entry | None) -> None:
        for prompt in self._asked:
            prompt.opened_by = prompt.opened_by or entry
        Prompt.objects.bulk_create(self._asked)
        self._asked = []


def new_group(resolver: str) -> str:
    return f"{resolver}:{new_nonce()[:16]}"
