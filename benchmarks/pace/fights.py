"""Playing one fight, a day at a time, and counting."""

from collections.abc import Callable
from dataclasses import astuple, dataclass
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Self
from unittest.mock import patch

import time_machine

from benchmarks.pace.browsing import Browser
from benchmarks.pace.tables import Table
from benchmarks.pace.visits import Visitor, let_the_worker_run
from benchmarks.server import expect
from characters.models import Character
from games.ledger import format
from games.models import Campaign
from rolls.catalogue.base import Fitness
from rolls.engine.systems import SYSTEMS
from rolls.models import Fight
from rolls.review.audit import audit

FIRST_MORNING = datetime(2030, 1, 7, 7, tzinfo=UTC)
BETWEEN_VISITS = timedelta(hours=2)
MOST_ROUNDS = 6
MOST_DAYS = 40


@dataclass(frozen=True)
class Habits:
    shuffled: bool = False
    orders: bool = True
    # One player never comes, and the campaign has a pace of one day.
    absentee: bool = False


@dataclass
class Tally:
    rounds: int = 0
    days: int = 0
    gm_taps: int = 0
    posts: int = 0

    def __add__(self, other: Self) -> "Tally":
        return Tally(*map(sum, zip(astuple(self), astuple(other), strict=True)))


def _seeded_dice(chance: Random):
    """The same faces on every run, and again when the ledger is verified."""
    drawn = {}

    def draw(seed: str, nonce: str, counter: int, sides: int) -> tuple[int, int]:
        if (seed, nonce, counter) not in drawn:
            drawn[seed, nonce, counter] = chance.randint(1, sides), counter + 1
        return drawn[seed, nonce, counter]

    return patch.object(format, "draw", draw)


def _is_standing(table: Table, side: list[Character]) -> bool:
    fitness = SYSTEMS[table.gm.campaign.system].fitness
    return any(fitness(each) == Fitness.ABLE for each in Character.objects.filter(pk__in=side))


def _visitors(table: Table, habits: Habits, chance: Random) -> list[Visitor]:
    """The GM is last."""
    url = table.scene.get_absolute_url()
    seats = [(hero.speaker.player, table.foes) for hero in table.heroes] + [(table.gm, table.heroes)]
    if habits.absentee:
        Campaign.objects.filter(pk=table.gm.campaign_id).update(pace_days=1)
        seats.pop(0)
    return [
        Visitor(seat.user, url, [str(each.pk) for each in foes], chance, takes_orders=habits.orders)
        for seat, foes in seats
    ]


def _posts(reader: Browser, url: str) -> int:
    """Each framed post, each divider, and each run of lines that stands by itself."""
    count, page_url = 0, f"{url}?from=start"
    while page_url:
        page = reader.read(page_url)
        count += len(page.select("#posts > :is(.post, .divider, .aside:not(.aside + .aside))"))
        later = page.select_one("#later a")
        page_url = later and later["href"]
    return count


def play_fight(gather: Callable[[], Table], habits: Habits, seed: int) -> Tally:
    """Until a side has fallen, or for `MOST_ROUNDS`. The last round and the last day count as whole ones."""
    chance = Random(seed)
    with time_machine.travel(FIRST_MORNING - timedelta(hours=12), tick=False) as clock, _seeded_dice(Random(seed)):
        table = gather()
        visitors = _visitors(table, habits, chance)
        gm, before = visitors[-1], _posts(visitors[0].browser, table.scene.get_absolute_url())
        table.start_fight()
        for visitor in visitors:
            visitor.take_orders()
        let_the_worker_run()

        def round() -> int:
            return Fight.objects.get(scene=table.scene).round

        def goes_on() -> bool:
            return round() <= MOST_ROUNDS and _is_standing(table, table.heroes) and _is_standing(table, table.foes)

        days = 0
        while goes_on():
            expect(days < MOST_DAYS, f"The fight of seed {seed} is stuck.")
            today = chance.sample(visitors, len(visitors)) if habits.shuffled else visitors
            for place, visitor in enumerate(today):
                clock.move_to(FIRST_MORNING + timedelta(days=days) + place * BETWEEN_VISITS)
                let_the_worker_run()
                if goes_on():
                    visitor.visit(goes_on)
            days += 1
        posts = _posts(visitors[0].browser, table.scene.get_absolute_url()) - before
        tally = Tally(min(round(), MOST_ROUNDS), days, gm.browser.taps, posts)
        expect(audit(table.gm.campaign).passed, f"The ledger of seed {seed} does not verify.")
        table.gm_does("end_fight")
        Campaign.objects.filter(pk=table.gm.campaign_id).update(status=Campaign.Status.FINISHED)
    return tally
