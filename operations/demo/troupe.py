from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from accounts.models import User
from characters.models import Character
from characters.services import edit_page
from games.audience import prompts_awaiting
from games.composed import PREFIX
from games.ledger.draft import new_nonce
from games.locking import locked
from games.models import Campaign, Entry, LorePage, Prompt, Scene, Seat, Speaker
from games.models.campaigns import Mood
from games.services import casting, images, lore, posting, seating
from games.services.posting import Recipients
from operations.demo.pictures.portraits import Portrait
from rolls.dialogs.sending import submit

FAILURES = ("failure", "critical_failure", "total_failure", "bestial_failure")


def failed(roll: Entry) -> bool:
    return roll.outcome in FAILURES


@dataclass
class Troupe:
    """A demo campaign's members. Each acts for their own characters, as they would from the site.

    Where a character is asked for, None is the narrator.
    """

    gm: Seat
    players: dict[str, Seat]
    scene: Scene

    @classmethod
    def gather(cls, users: Mapping[str, User], *, scene: str, **campaign: str) -> Self:
        gm = seating.create_campaign(user=users["directora"], **campaign)
        invitation = gm.campaign.invitations.get()
        players = {name: seating.join(user=users[name], invitation=invitation) for name in ("ana", "bruno")}
        seating.start_playing(seat=gm)
        gm.campaign.scenes.filter(off_topic=False).update(title=scene)
        return cls(gm, players, gm.campaign.scenes.get(off_topic=False))

    def decorate(self, *, mood: Mood, cover: bytes, scene_map: bytes) -> None:
        Campaign.objects.filter(pk=self.gm.campaign_id).update(chosen_mood=mood)
        images.set_cover(seat=self.gm, content=cover)
        cast = Speaker.objects.filter(castings__scene=self.scene)
        casting.save_scene(seat=self.gm, scene=self.scene, cast=list(cast), new_map=scene_map)

    def write_lore(self, title: str, text: str, *, section: LorePage.Section, audience: LorePage.Audience) -> None:
        lore.save_page(seat=self.gm, page=LorePage(title=title, text=text, section=section, audience=audience))

    def portray(self, character: Character, portrait: Portrait) -> None:
        edit_page(seat=self._seat(character), character=character, portrait=portrait.webp())

    def bring_in(self, character: Character) -> None:
        with locked(self.gm):
            casting.enter(scene=self.scene, speakers=[character.speaker])

    def say(self, character: Character | None, story: str, *, notes: str = "", to: Character | None = None) -> None:
        recipients = Recipients()
        if to:
            recipients = Recipients.only(to.speaker)
        with locked(self._seat(character)) as seat:
            speaker = self._speaker(character)
            posting.write_post(
                seat=seat, scene=self.scene, speaker=speaker, recipients=recipients, story=story, notes=notes
            )

    def do(self, character: Character | None, move: str, *, story: str = "", **fields: object) -> Entry | None:
        """Make a move. A story is sent with it, as the composer's text would be."""
        sent: dict[str, object] = {"nonce": new_nonce()}
        if character:
            sent["speaker"] = character.pk
        if story:
            sent["with_story"] = "on"
            sent[f"{PREFIX}nonce"] = new_nonce()
            sent[f"{PREFIX}speaker"] = self._speaker(character).pk
            sent[f"{PREFIX}story"] = story
        entries = self.gm.campaign.entries
        last = entries.latest("seq")
        as_text = {name: _as_text(value) for name, value in (sent | fields).items()}
        submit(seat=self._seat(character), scene=self.scene, move=move, fields=as_text, paced=False)
        return entries.filter(seq__gt=last.seq).order_by("seq").first()

    def roll(self, character: Character, move: str, *, story: str = "", **fields: object) -> Entry:
        entry = self.do(character, move, story=story, **fields)
        assert entry
        return entry

    def awaited(self, *kinds: str, of: Character | None = None) -> Prompt | None:
        prompts = prompts_awaiting([self.gm, *self.players.values()]).filter(kind__in=kinds)
        if of:
            prompts = prompts.filter(speaker=of.speaker)
        return prompts.first()

    def answer(self, prompt: Prompt, move: str, *, story: str = "", **fields: object) -> Entry | None:
        character = None if prompt.awaits_gm else prompt.speaker.character
        return self.do(character, move, story=story, prompt=prompt.id, **fields)

    def answer_all(self, moves: Mapping[str, str]) -> None:
        """Answer each kind of prompt with its move, until none is left."""
        while prompt := self.awaited(*moves):
            self.answer(prompt, moves[prompt.kind])

    def end_turn(self, character: Character) -> None:
        if turn := self.awaited("turn", of=character):
            self.answer(turn, "end_turn")

    def has(self, character: Character, field: str) -> bool:
        """Whether this part of the character's state is set now."""
        return bool(Character.objects.get(pk=character.pk).state.get(field))

    def _seat(self, character: Character | None) -> Seat:
        return (character and character.speaker.player) or self.gm

    def _speaker(self, character: Character | None) -> Speaker:
        speakers = self.gm.campaign.speakers
        if character:
            return speakers.get(pk=character.pk)
        return speakers.get(kind=Speaker.Kind.NARRATOR)


def _as_text(value: object) -> str | list[str]:
    """A field as a browser sends it."""
    if isinstance(value, list):
        return [str(each) for each in value]
    return str(value)
