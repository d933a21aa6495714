"""A long chain of automatic steps, for the server and the worker to be killed in the middle of."""

import time
from collections import Counter
from contextlib import closing, suppress
from uuid import uuid4

from accounts.models import User
from benchmarks.faults.crowd import sign_in
from benchmarks.server import PATIENCE, Visitor, expect
from characters.services import create_character
from characters.swade.sheet import LEAST_TRAITS, Sheet, Weapon
from games.ledger.draft import new_nonce
from games.services import seating
from rolls.dialogs.sending import submit
from rolls.models import Fight

BAND = 40
STORY = "Llegan en oleadas."


class Siege:
    """A band attacks as many walls. All hit, so each attack is three steps: the roll, the blow and the turn's end."""

    def __init__(self) -> None:
        gm = seating.create_campaign(user=User.objects.create_user(uuid4().hex), name="Asedio", system="swade")
        self.campaign, self.session = gm.campaign, sign_in(gm.user)
        self.scene = gm.campaign.scenes.get(off_topic=False)

        def npcs(name: str, sheet: Sheet) -> list:
            here = {"seat": gm, "npc": True, "sheet": sheet, "scenes": [self.scene]}
            return [create_character(name=f"{name} {number}", **here) for number in range(1, BAND + 1)]

        pick = Weapon(name="Pico", damage="d4")
        self.band = npcs("Zapador", Sheet(wild_card=False, traits=LEAST_TRAITS | {"fighting": "d4"}, weapons=[pick]))
        self.walls = npcs("Muro", Sheet(wild_card=False, parry=1, toughness=1))
        fields = {"combatants": [str(each.pk) for each in self.band], "squads": "on", "gm_deals": "on"}
        submit(seat=gm, scene=self.scene, move="fight", fields={"nonce": new_nonce(), **fields})

    def attack(self, port: int) -> None:
        """The answer is lost if the server is killed first."""
        leader = self.band[0].pk
        targets = {f"target_{each.pk}": wall.pk for each, wall in zip(self.band, self.walls, strict=True)}
        story = {"with_story": "on", "post-nonce": new_nonce(), "post-speaker": leader, "post-story": STORY}
        url = f"{self.scene.get_absolute_url()}do/band_attack/?speaker={leader}"
        with closing(Visitor(port, self.session)) as visitor, suppress(ConnectionError):
            visitor.post(url, {"nonce": new_nonce(), "weapon": "Pico", **targets, **story})

    @property
    def attacks(self) -> int:
        return self.campaign.entries.filter(kind="swade.attack").count()

    def wait_for(self, attacks: int) -> None:
        deadline = time.monotonic() + PATIENCE
        while self.attacks < attacks:
            expect(time.monotonic() < deadline, f"The chain stopped after {self.attacks} attacks.")
            time.sleep(0.005)

    def check(self) -> None:
        self.wait_for(BAND)
        deadline = time.monotonic() + PATIENCE
        while not self.campaign.prompts.filter(kind="round", closed_at=None).exists():
            expect(time.monotonic() < deadline, "The last turn did not end.")
            time.sleep(0.05)
        made = Counter(self.campaign.entries.filter(post__automatic=True).values_list("kind", "speaker"))
        once = Counter(
            [("swade.attack", each.pk) for each in self.band] + [("swade.wound", each.pk) for each in self.walls]
        )
        expect(made == once, f"Steps made twice: {made - once}. Steps not made: {once - made}.")
        expect(self.campaign.posts.filter(story=STORY).count() == 1, "The text was not posted exactly once.")
        expect(Fight.objects.get(scene=self.scene).round == 1, "A round was dealt that the GM had asked to see.")
