"""Players who roll, spend bennies and send again what got no answer, and who remember what they were told."""

import re
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from random import Random

from django.db import connection
from django.test import Client

from accounts.models import User
from benchmarks.server import PATIENCE, Failure, Response, Visitor, expect
from characters.models import Character
from characters.services import create_character
from characters.swade.sheet import Sheet
from games.ledger.draft import new_nonce
from games.models import Campaign, Entry, Post, Scene, Seat
from games.services import seating
from rolls.review.audit import audit

BENNIES = 50
TABLE_SIZE = 4
TRAIT_ROLL = {"reason": "Notar", "die": "d8", "wild": "on", "visibility": "open"}


@dataclass
class Player:
    """One user in one campaign."""

    session: str
    seat: Seat
    scene: Scene
    character: Character
    random: Random
    # The number on the card that answered each nonce.
    acknowledged: dict[str, int] = field(default_factory=dict)
    rerolls: int = 0
    resent: int = 0

    def play(self, port: int, stop: threading.Event, *, faults: bool) -> None:
        with closing(Visitor(port, self.session)) as visitor:
            while not stop.is_set():
                seq = self._insist(visitor, "swade.trait", TRAIT_ROLL, faults)
                if self.random.random() < 0.5 and self._insist(visitor, "swade.reroll", {"roll": seq}, faults):
                    self.rerolls += 1

    def send(self, visitor: Visitor, move: str, fields: dict, *, live: bool = True) -> Response:
        headers = {"HX-Request": "true", "Live-Scene": str(self.scene.id)} if live else {}
        url = f"{self.scene.get_absolute_url()}do/{move}/?speaker={self.character.pk}"
        return visitor.post(url, fields, headers)

    def note(self, nonce: str, card: Response) -> int:
        expect(card.status == 200, f"A roll was answered with {card.status}: {card.text[:300]}")
        self.acknowledged[nonce] = max(map(int, re.findall(r"/r/(\d+)/", card.text)))
        return self.acknowledged[nonce]

    def _insist(self, visitor: Visitor, move: str, fields: dict, faults: bool) -> int | None:
        fields, deadline = {**fields, "nonce": new_nonce()}, time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                response = self.send(visitor, move, fields)
            except ConnectionError:
                if not faults:
                    raise
            else:
                if response.status == 409 and "roll" in fields:
                    # A critical failure, or no bennies left. The check proves that it cost nothing.
                    return None
                if not (faults and response.status == 503):
                    return self.note(fields["nonce"], response)
            self.resent += 1
            time.sleep(0.5)
        raise Failure("The site did not recover.")


class Crowd:
    """Everyone sits in one large campaign, and also in one of many small ones."""

    def __init__(self, random: Random, size: int) -> None:
        self._random, self._gm = random, User.objects.create_user("gm")
        users = [User.objects.create_user(f"player{number}") for number in range(size)]
        self._sessions = {user: sign_in(user) for user in users}
        self.together = self._seat(users)
        self.apart = [each for at in range(0, size, TABLE_SIZE) for each in self._seat(users[at : at + TABLE_SIZE])]
        self.mixed = self.together[::2] + self.apart[1::2]
        self.everyone = self.together + self.apart

    def _seat(self, users: list[User]) -> list[Player]:
        campaign = seating.create_campaign(user=self._gm, name="Mesa", system="swade").campaign
        scene, invitation, players = campaign.scenes.get(off_topic=False), campaign.invitations.get(), []
        for user in users:
            seat = seating.join(user=user, invitation=invitation)
            character = create_character(seat=seat, name=user.username, sheet=Sheet(), state={"bennies": BENNIES})
            players.append(Player(self._sessions[user], seat, scene, character, Random(self._random.random())))
        return players

    @contextmanager
    def playing(self, players: list[Player], port: int, *, faults: bool = False) -> Iterator[None]:
        """Unless `faults` are expected, any answer but a card is a failure."""
        stop = threading.Event()
        with ThreadPoolExecutor(len(players)) as pool:
            self._games = [pool.submit(player.play, port, stop, faults=faults) for player in players]
            try:
                yield
            finally:
                stop.set()
        for game in self._games:
            game.result()

    def wait_for(self, rolls: int) -> None:
        """Faults strike after a number of rolls and not of seconds, so a slow machine is tried as hard."""
        goal = self._rolls() + rolls
        while self._rolls() < goal:
            for game in self._games:
                if game.done():
                    game.result()
            time.sleep(0.005)

    def _rolls(self) -> int:
        return sum(len(player.acknowledged) for player in self.everyone)

    def check(self) -> str:
        # The database may have restarted under this process too.
        connection.close()
        if hasattr(connection, "close_pool"):
            connection.close_pool()
        stored = set(Entry.objects.filter(is_roll=True, post__automatic=False).values_list("seat", "nonce", "seq"))
        told = {(player.seat.id, *answer) for player in self.everyone for answer in player.acknowledged.items()}
        expect(told <= stored, f"Acknowledged rolls were lost: {told - stored}")
        expect(stored <= told, f"Rolls were made twice, or in spite of a refusal: {stored - told}")
        expect(not Post.objects.filter(has_entries=True, entries=None).exists(), "A post has lost its roll.")
        states, tally = dict(Character.objects.values_list("pk", "state")), Counter()
        for player in self.everyone:
            spent = BENNIES - states[player.character.pk]["bennies"]
            expect(spent == player.rerolls, f"{spent} bennies paid for {player.rerolls} rerolls.")
            tally.update(bennies=spent, resent=player.resent)
        for campaign in Campaign.objects.all():
            result = audit(campaign)
            expect(result.passed, f"{campaign.slug} does not verify: {result}")
        return f"so far {len(told)} rolls, {tally['bennies']} bennies, {tally['resent']} resends"


def sign_in(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.session.session_key
