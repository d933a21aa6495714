import pytest

from characters.models import Character
from characters.swade.profile import Profile
from tests.forms import submit
from tests.pages import card, words
from tests.swade.table import rewrite, set_state, weapon


def profile(character):
    return Profile(Character.objects.get(pk=character.pk))


def edit(member, key, **changes):
    """Send a section's form as the page fills it in, with some changes."""
    return submit(member, f"{member.character.get_absolute_url()}sheet/{key}/", **changes)


def test_parry_and_toughness_follow_from_the_dice(savage):
    edit(savage.ana, "traits", fighting="D10", vigor="d12 + 2")
    edit(savage.ana, "stats", size="1", parry_bonus="+1", torso="2")
    assert (profile(savage.irene).parry, profile(savage.irene).toughness()) == (8, 12)


def test_stated_numbers_win_and_toughness_may_name_its_armor(savage):
    edit(savage.ana, "stats", parry="9", toughness="8 (2)")
    stated = profile(savage.irene)
    assert (stated.parry, stated.toughness(), stated.armor(), stated.toughness("head")) == (9, 8, 2, 6)


def test_two_different_armors_are_not_guessed_between(savage):
    assert list(edit(savage.ana, "stats", toughness="8 (2)", torso="3").context["form"].errors) == ["torso"]


def test_toughness_must_exceed_its_armor(savage):
    assert edit(savage.ana, "stats", toughness="3", torso="3").context["refusal"]
    assert profile(savage.irene).toughness() == 5


def test_a_changed_number_is_an_entry_that_says_who_changed_what_from_what(savage):
    edit(savage.ana, "traits", fighting="d10")
    entry = savage.campaign.entries.latest("seq")
    assert (entry.kind, entry.seat) == ("sheet", savage.ana.seat)
    assert "Pelear: d8 → d10" in card(entry)
    assert entry not in savage.bruno.reader.entries()


@pytest.mark.parametrize("key", ["stats", "traits", "custom_skills", "weapons", "edges"])
def test_a_section_saved_untouched_changes_nothing(savage, key):
    before = profile(savage.irene).sheet
    assert edit(savage.ana, key).status_code == 302
    assert profile(savage.irene).sheet == before


def test_weapons_are_added_and_removed(savage):
    gun = weapon(savage.irene, 1)
    edit(savage.ana, "weapons", **{"weapons-0-DELETE": "on", "weapons-2-name": "Hacha", "weapons-2-damage": "FUE + d8"})
    assert [(each.name, each.damage) for each in profile(savage.irene).sheet.weapons] == [
        ("Subfusil", "2d6"),
        ("Hacha", "str+d8"),
    ]
    assert weapon(savage.irene, 0) == gun


def test_a_custom_skill_is_rolled_under_its_own_name(savage, dice):
    edit(savage.ana, "custom_skills", **{"custom_skills-0-name": "Minería", "custom_skills-0-die": "d8+2"})
    (skill,) = profile(savage.irene).sheet.custom_skills
    dice(3)
    text = card(savage.ana.do("swade.trait", reason="Apuntalo", trait=skill.id))
    assert "Minería" in text
    assert "= 5" in text


def test_wounds_slow_and_injuries_lower_a_die(savage):
    set_state(savage, savage.irene, wounds=2, injury="guts_vigor")
    hurt = profile(savage.irene)
    assert (hurt.pace, str(hurt.die("vigor")), hurt.toughness()) == (4, "d4", 4)


def test_another_player_sees_what_shows_at_a_table_and_not_the_sheet(savage):
    rewrite(savage, savage.irene, hindrances="Traidora")
    set_state(savage, savage.irene, wounds=1, injury="head_eye", reason="Secreto")
    url = savage.irene.get_absolute_url()
    for page in (savage.bruno.page(url), savage.bruno.page()):
        assert "1 herida" in page
        assert not [secret for secret in ("Traidora", "Secreto", "ojo") if secret in words(page)]
    assert all(secret in savage.ana.page(url) for secret in ("Traidora", "Secreto", "ojo"))
    assert savage.bruno.client.get(f"{url}sheet/edges/").status_code == 404


def test_a_locked_sheet_is_not_the_players_to_edit(savage):
    savage.campaign.sheets_locked = True
    savage.campaign.save()
    assert edit(savage.ana, "traits", fighting="d12").context["refusal"]
    assert profile(savage.irene).parry == 6


def test_a_few_numbers_make_four_extras(savage):
    typed = {"name": "Matón", "count": "4", "scene": savage.scene.slug, "die": "d6", "fighting": "8"}
    submit(savage.gm, f"{savage.url}characters/npc/", **typed, toughness="7 (2)", melee="FUE+d4")
    thugs = Character.objects.filter(speaker__name__startswith="Matón", speaker__castings__scene=savage.scene)
    assert sorted(map(str, thugs)) == ["Matón 1", "Matón 2", "Matón 3", "Matón 4"]
    thug = profile(thugs[0])
    assert (thug.wild_card, thug.parry, thug.toughness(), thug.armor()) == (False, 6, 7, 2)
    assert [each.damage for each in thug.sheet.weapons] == ["str+d4"]
