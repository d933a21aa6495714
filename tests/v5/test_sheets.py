import pytest

from characters.models import Character
from characters.v5.profile import Profile
from characters.v5.system import SYSTEM
from tests.forms import submit
from tests.v5.helpers import adjust, attack, last


def section(party, character, key):
    return f"{party.url}characters/{character.pk}/sheet/{key}/"


def profile(character):
    return Profile(Character.objects.get(pk=character.pk))


def edit(member, character, key, **fields):
    """Send a section as its page drew it, but for these fields."""
    return submit(member, section(member.party, character, key), **fields)


@pytest.mark.parametrize("key", [each.key for each in SYSTEM.sections])
def test_a_section_is_for_its_player_and_the_gm(vampire, key):
    url = section(vampire, vampire.irene, key)
    assert [each.client.get(url).status_code for each in (vampire.ana, vampire.gm, vampire.bruno)] == [200, 200, 404]


def test_the_tracks_follow_the_traits_and_the_change_is_recorded(vampire):
    edit(vampire.ana, vampire.irene, "traits", stamina=4, resolve=3)
    assert (profile(vampire.irene).health.boxes, profile(vampire.irene).willpower.boxes) == (7, 5)
    assert len(last(vampire, "sheet").data["effects"]) == 2


def test_a_track_cannot_shrink_below_its_marks(vampire):
    adjust(vampire, vampire.irene, health_superficial=3, health_aggravated=2)
    assert "casillas" in edit(vampire.ana, vampire.irene, "stats", health=4).content.decode()
    assert profile(vampire.irene).health.marks == ["X", "X", "/", "/", "/"]


def test_a_quick_npc_is_ready_to_fight(vampire):
    pools = {"physical": 6, "social": 2, "mental": 3, "health": 7, "willpower": 2}
    fields = {"name": "Matón", "count": 1, "scene": vampire.scene.slug, "weapon": "pistol", "armor": "vest", **pools}
    submit(vampire.gm, f"{vampire.url}characters/npc/", **fields)
    thug = Character.objects.get(speaker__name="Matón")
    shot = attack(vampire.gm, vampire.irene, speaker=thug)
    assert (shot.input["pool"], shot.data["detail"]["side"]["weapon"], shot.result["hunger_dice"]) == (6, 3, [])
    assert profile(thug).health.boxes == 7
