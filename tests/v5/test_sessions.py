"""The start and the end of a session, and experience."""

from rolls.review.flags import flags_of
from rolls.v5.experience import log_of
from tests.pages import dialog
from tests.v5.helpers import adjust, edit, errors, last, marks, sheet_of, void


def test_a_session_starts_by_healing_willpower(vampire):
    edit(vampire, vampire.irene, traits=sheet_of(vampire.irene).traits | {"resolve": 3})
    adjust(vampire, vampire.irene, willpower_superficial=4, willpower_aggravated=1)
    adjust(vampire, vampire.tomas, willpower_superficial=1)
    vampire.gm.do("v5.session")
    assert [marks(vampire, each, "willpower") for each in (vampire.irene, vampire.tomas)] == [(1, 1), (0, 0)]
    assert [each.speaker.name for each in vampire.bruno.reader.entries().filter(kind="v5.rested")] == ["Tomás"]


def test_it_ends_with_remorse_and_experience(vampire, dice):
    adjust(vampire, vampire.irene, stains=2)
    dice(3)
    vampire.gm.do("v5.end_session", xp=1)
    assert vampire.state(vampire.irene) == {"hunger": 1, "humanity": 6, "xp": 1}
    assert vampire.state(vampire.tomas)["xp"] == 1
    assert "xp" not in vampire.state(vampire.villain)
    remorse = last(vampire, "v5.remorse")
    assert flags_of([remorse]) == {remorse.id: []}
    void(vampire, last(vampire, "v5.xp_earned"))
    assert "xp" not in vampire.state(vampire.tomas)


def test_nobody_is_sent_to_void_a_purchase(vampire):
    award = vampire.gm.do("v5.award", receivers=[vampire.irene], xp=30, reason="El puerto")
    vampire.ana.do("v5.spend", choice="attribute:strength:3")
    assert "No todas se pueden anular" in dialog(vampire.gm, "void", roll=award.seq).text


def test_experience_raises_the_sheet_and_no_flag(vampire):
    vampire.ana.do("v5.pool", reason="Antes", pool="ast + consciencia")
    vampire.gm.do("v5.award", receivers=[vampire.irene], xp=30, reason="El puerto")
    vampire.ana.do("v5.spend", choice="attribute:strength:3")
    vampire.ana.do("v5.spend", choice="discipline:auspex:1")
    vampire.ana.do("v5.spend", choice="specialty::0", skill="brawl", name="Presas")
    vampire.ana.do("v5.spend", choice="advantage::0", name="Refugio")
    sheet, state = sheet_of(vampire.irene), vampire.state(vampire.irene)
    assert (sheet.traits["strength"], state["xp"], state["xp_spent"]) == (3, 2, 28)
    assert [each.name for each in (*sheet.disciplines, *sheet.specialties, *sheet.features)] == [
        "Auspex",
        "Presas",
        "Refugio",
    ]
    assert [line[1:] for line in log_of(vampire.ana.reader, vampire.irene.speaker)] == [
        ("Refugio", "−3"),
        ("Presas", "−3"),
        ("Auspex 1", "−7"),
        ("Fuerza 3", "−15"),
        ("Experiencia ganada · El puerto", "+30"),
    ]
    assert log_of(vampire.bruno.reader, vampire.irene.speaker) == []
    assert "Fuerza 3" in vampire.ana.page(vampire.irene.get_absolute_url())
    roll = vampire.ana.do("v5.pool", reason="Después", pool="fue + pelea")
    assert flags_of([roll]) == {roll.id: []}


def test_only_what_can_be_paid_for_is_bought_and_only_once(vampire):
    vampire.gm.do("v5.award", receivers=[vampire.irene], xp=14)
    assert errors(vampire.ana.do, "v5.spend", choice="attribute:strength:3")
    vampire.ana.do("v5.spend", choice="skill:drive:1")
    assert errors(vampire.ana.do, "v5.spend", choice="skill:drive:1")
    assert vampire.state(vampire.irene)["xp"] == 11


def test_whoever_is_elsewhere_gets_their_due_and_no_post_of_this_scene(vampire, dice):
    adjust(vampire, vampire.tomas, stains=1, willpower_superficial=1)
    vampire.scene.castings.filter(speaker=vampire.tomas.pk).delete()
    read = set(vampire.bruno.reader.posts())
    vampire.gm.do("v5.session")
    dice(7, 7)
    vampire.gm.do("v5.end_session", xp=2)
    assert set(vampire.bruno.reader.posts()) == read
    kinds = set(vampire.bruno.reader.entries().values_list("kind", flat=True))
    assert kinds >= {"v5.rested", "v5.remorse", "v5.xp_earned"}
    assert [line.change for line in log_of(vampire.bruno.reader, vampire.tomas.speaker)] == ["+2"]


def test_a_specialty_is_not_bought_for_a_skill_that_nobody_picked(vampire):
    vampire.gm.do("v5.award", receivers=[vampire.irene], xp=3)
    page = vampire.ana.page(f"{vampire.move_url('v5.spend')}?choice=specialty::0")
    assert page.count(">—</option>") == 2
    assert errors(vampire.ana.do, "v5.spend", choice="specialty::0", name="Presas")
