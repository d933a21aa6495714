import pytest

from accounts.models import User
from games.audience import prompts_awaiting
from operations.demo import salvaje
from tests.any_play.dice import seed_the_dice
from tests.any_play.invariants import check_the_ledger


@pytest.mark.parametrize("seed", range(3))
def test_the_demo_shows_a_whole_fight_whatever_the_dice(db, monkeypatch, seed):
    seed_the_dice(monkeypatch, seed)
    users = {name: User.objects.create(username=name) for name in ("directora", "ana", "bruno")}
    salvaje.play(users)
    campaign = users["ana"].seats.get().campaign
    shown = {kind.removeprefix("swade.") for kind in campaign.entries.values_list("kind", flat=True)}
    assert shown >= {"deal", "throw", "attack", "soak", "incapacitation", "stabilize"}
    assert shown & {"blast", "escaped"}
    assert campaign.entries.filter(links_out__relation="repeats")
    assert {"private", "blind"} <= set(campaign.entries.filter(is_roll=True).values_list("visibility", flat=True))
    assert [prompt.kind for prompt in prompts_awaiting([users["ana"].seats.get()])] == ["turn"]
    check_the_ledger(campaign)
