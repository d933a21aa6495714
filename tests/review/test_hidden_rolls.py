import pytest
from django.test import Client

from games.errors import Hidden, Refusal
from tests.factories import UserFactory
from tests.ledger.exports import exported
from tests.party import client_of
from tests.review.pages import listed, spreadsheet

PAGES = ("history/", "history/?words=secreto&kind=rolls", "history.csv", "ledger.jsonl", "luck/", "proof/")
HIDDEN = [{"visibility": "private"}, {"visibility": "blind"}, {"audience": "gm"}]


def dice_counted(member):
    return sum(die.total for die in member.client.get(f"{member.party.url}luck/").context["luck"].dice())


@pytest.mark.parametrize("how", HIDDEN, ids=str)
def test_a_hidden_roll_and_its_mending_reach_only_its_audience_until_revealed(forum, roll, how):
    gm, bruno = forum.gm, forum.bruno
    first = roll(forum.ana, 3, 2, reason="Secreto", **how)
    chain = [first, gm.do("correct", roll=first, modifier=1), gm.do("annotate", roll=first, reason="Secreto también")]
    blind = how.get("visibility") == "blind"
    for member in (bruno, forum.invite("mirona", "spectator"), *[forum.ana] * blind):
        urls = [forum.url + page for page in PAGES] + [
            forum.scene.get_absolute_url(),
            forum.irene.get_absolute_url(),
        ]
        assert not [url for url in urls if "Secreto" in member.client.get(url).getvalue().decode()]
        assert {member.client.get(entry.get_absolute_url()).status_code for entry in chain} == {404}
        assert (listed(member, kind="rolls"), dice_counted(member)) == ([], 0)
        rows = exported(forum.campaign, member)
        assert {(rows[entry.seq]["body"], rows[entry.seq]["text"]) for entry in chain} == {(None, None)}
    assert listed(forum.ana, words="secreto") == ([] if blind else chain[::-1])

    gm.do("reveal", roll=first)
    void = gm.do("void", roll=first, reason="Secreto a voces")
    assert listed(bruno, words="secreto") == [void, *chain[::-1]]
    assert dice_counted(bruno) == 2
    assert "Secreto a voces" in bruno.page()
    for url in (first.get_absolute_url(), f"{forum.url}history/"):
        assert first.post.get_absolute_url() not in bruno.page(url)


def test_outsiders_and_visitors_get_none_of_these_pages(forum, roll):
    urls = [forum.url + page for page in PAGES] + [roll(forum.ana, 3, 2).get_absolute_url()]
    for client, status in [(client_of(UserFactory()), 404), (Client(), 302)]:
        assert {client.get(url).status_code for url in urls} == {status}


def test_a_player_sees_an_attack_but_not_what_it_did_to_the_npc_s_sheet(savage, dice):
    dice(5, 2, 5, 4)
    attack = savage.ana.do("swade.attack", reason="Tajo", die="d8", wild=True, difficulty=4, damage="2d6", toughness=5)
    hurt = savage.gm.do("swade.adjust", speaker=savage.villain, wounds=1, reason="Secreto")
    assert hurt in listed(savage.gm, kind="changes", character=savage.villain.pk)
    assert listed(savage.ana, kind="changes", character=savage.villain.pk) == []
    assert spreadsheet(savage.ana)[0]["Resguardo"] == attack.receipt


def test_a_blind_roll_changes_nothing_until_the_gm_applies_it(savage, dice):
    dice(7, 2, 5, 4)
    roll = savage.ana.do(
        "swade.attack", reason="Tajo", die="d8", wild=True, target=savage.villain, damage="2d6", visibility="blind"
    )
    assert [prompt.kind for prompt in savage.gm.awaited()] == ["blind"]
    assert (roll.data["effects"], savage.state(savage.villain)) == ([], {})
    applied = savage.gm.answer("blind", "apply")
    assert (applied.root, applied.visibility) == (roll, "blind")
    assert [prompt.opened_by for prompt in savage.gm.awaited()] == [applied]
    savage.gm.do("void", roll=roll, reason="No")
    assert not savage.gm.awaited()


@pytest.mark.parametrize(("faces", "stands"), [((5, 1), True), ((1, 2), False)])
def test_a_blind_roll_is_repeated_unseen_and_only_when_offered(savage, roll, dice, faces, stands):
    ana, gm = savage.ana, savage.gm
    gm.do("swade.session")
    first = roll(ana, 3, 2, reason="Secreto", visibility="blind")
    with pytest.raises(Hidden):
        ana.do("swade.reroll", roll=first)
    gm.answer("blind", "offer_reroll")
    ana.answer("second_chance", "decline")
    gm.answer("blind", "offer_reroll")
    dice(*faces)
    reroll = ana.answer("second_chance", "swade.reroll")
    assert (savage.state(savage.irene)["bennies"], listed(ana, kind="rolls")) == (2, [])
    assert "Secreto" not in ana.page()
    assert gm.answer("blind", "apply").data["detail"]["applies"] == (reroll if stands else first).seq


def test_a_critical_failure_is_not_offered_again(forum, roll):
    roll(forum.ana, 1, 1, visibility="blind")
    with pytest.raises(Refusal):
        forum.gm.answer("blind", "offer_reroll")
