"""The busiest pages ask the same number of questions however much there is to show."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Campaign
from games.services import seating
from tests.factories import UserFactory

ROLL = {"reason": "x", "die": "d6", "wild": True}
# Each counts the two queries that find the signed-in user.
REQUESTS = {
    "scene": (17, lambda party: party.ana.client.get(party.scene.get_absolute_url())),
    "news": (10, lambda party: party.ana.client.get("/")),
    "tables": (4, lambda party: party.ana.client.get("/tables/")),
    "history": (10, lambda party: party.ana.client.get(f"{party.url}history/?kind=rolls")),
    "luck": (5, lambda party: party.ana.client.get(f"{party.url}luck/")),
    "odds": (7, lambda party: party.ana.client.post(f"{party.move_url('swade.trait')}odds/", ROLL)),
    "roll": (26, lambda party: party.ana.send("swade.trait", {"Live-Scene": str(party.scene.id)}, **ROLL)),
}


def queries(request):
    request()
    with CaptureQueriesContext(connection) as captured:
        assert request().status_code < 300
    return len([each for each in captured if "SAVEPOINT" not in each["sql"]])


def grow(party, times):
    for _ in range(times):
        party.bruno.do("swade.trait", **ROLL)
        party.ana.do("swade.trait", visibility="private", **ROLL)
        party.gm.do("swade.request", reason="x", asked=[party.irene], trait="notice")
        other = seating.create_campaign(user=UserFactory(), name="Otra", system="v5")
        seating.join(user=party.ana.user, invitation=other.campaign.invitations.get())
    Campaign.objects.update(listed=True)


@pytest.mark.parametrize("name", REQUESTS)
def test_the_number_of_queries_does_not_grow(savage, name):
    most, request = REQUESTS[name]
    grow(savage, 1)
    small = queries(lambda: request(savage))
    grow(savage, 7)
    assert queries(lambda: request(savage)) == small <= most


def test_a_poll_with_nothing_new_is_one_query_of_its_own(savage):
    url = f"{savage.scene.get_absolute_url()}live/?stamp={savage.ana.reader.seat.stamp}"
    assert queries(lambda: savage.ana.client.get(url)) == 3


def test_the_gms_poll_with_news_asks_no_more_in_a_larger_fight(savage):
    fighters = [savage.irene, savage.tomas]

    def poll_with(npcs):
        fighters.extend(savage.npc(f"Guardia {len(fighters) + number}") for number in range(npcs))
        savage.gm.do("fight", combatants=fighters)
        return queries(lambda: savage.gm.client.get(f"{savage.scene.get_absolute_url()}live/?stamp=old"))

    small = poll_with(2)
    assert poll_with(20) <= small
