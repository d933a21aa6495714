import pytest

from games.audience import prompts_awaiting
from games.ledger import format
from games.models import Campaign
from operations.demo import vampiro
from rolls.review.audit import audit
from tests.factories import UserFactory


@pytest.mark.parametrize("faces", [(1,), (10,), (7, 2, 9, 4, 10)])
def test_the_night_is_played_through_whatever_the_dice(db, monkeypatch, faces):
    monkeypatch.setattr(format, "draw", lambda seed, nonce, counter, sides: (faces[counter % len(faces)], counter + 1))
    vampiro.play({name: UserFactory(username=name) for name in ("directora", "ana", "bruno")})
    campaign = Campaign.objects.get(slug=vampiro.SLUG)
    assert {"v5.rouse", "v5.progress", "v5.clash", "v5.frenzy"} <= set(campaign.entries.values_list("kind", flat=True))
    assert campaign.speakers.get(name="El Patrón").shown == {"torpor": True}
    assert prompts_awaiting([campaign.seats.get(user__username="ana")]).filter(kind="v5.defend")
    assert audit(campaign).passed
