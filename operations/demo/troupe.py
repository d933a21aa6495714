from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import JsonValue

from accounts.models import User
from characters.models import Character
from games.audience import prompts_awaiting
from games.ledger.draft import new_nonce
from games.locking import locked
from games.models import Entry, Prompt, Scene, Seat
from games.services import posting, seating
from games.services.posting import Recipients
from rolls.dialogs.sending import submit


@dataclass
class Troupe:
    """A demo campaign's members. Each acts for their own characters, as they would from the site."""

    gm: Seat
    players: dict[str, Seat]
    scene: Scene

    @classmethod
    def gather(cls, users: Mapping[str, User], *, scene: str, **campaign: str) -> "Troupe":
        gm = seating.create_campaign(user=users["directora"], **campaign)
        invitation = gm.campaign.invitations.get()
        players = {name: seating.join(user=users[name], invitation=invitation) for name in ("ana", "bruno")}
        seating.start_playing(seat=gm)
        gm.campaign.scenes.filter(off_topic=False).update(title=scene)
        return cls(gm, players, gm.campaign.scenes.get(off_topic=False))

    def _seat(self, character: Character | None) -> Seat:
        return (character and character.speaker.player) or self.gm

    def say(self, character: Character | None, story: str, *, notes: str = "", to: Recipients | None = None) -> None:
        speakers = self.gm.campaign.speakers
        with locked(self._seat(character)) as seat:
            speaker = speakers.get(pk=character.pk) if character else speakers.get(kind="narrator")
            recipients = to or Recipients()
            posting.write_post(
                seat=seat, scene=self.scene, speaker=speaker, recipients=recipients, story=story, notes=notes
            )

    def do(self, character: Character | None, move: str, *, story: str = "", **fields: Any) -> Entry | None:
        seat = self._seat(character)
        fields = {"nonce": new_nonce(), **({"speaker": str(character.pk)} if character else {}), **fields}
        post = submit(seat=seat, scene=self.scene, move=move, fields=fields, paced=False)
        if post and story:
            posting.edit_post(seat=seat, post=post, story=story, notes="")
        return post.entries.earliest("seq") if post else None

    def awaited(self, *kinds: str) -> Prompt | None:
        return prompts_awaiting([self.gm, *self.players.values()]).filter(kind__in=kinds).first()

    def answer(self, prompt: Prompt, move: str, **fields: Any) -> Entry | None:
        character = None if prompt.awaits_gm else prompt.speaker.character
        return self.do(character, move, prompt=prompt.id, **fields)

    def answer_all(self, moves: Mapping[str, str]) -> None:
        """Answer each kind of prompt with its move, until none is left."""
        while prompt := self.awaited(*moves):
            self.answer(prompt, moves[prompt.kind])

    def state(self, character: Character) -> dict[str, JsonValue]:
        return Character.objects.get(pk=character.pk).state
