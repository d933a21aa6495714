import pytest
from django.core.management import call_command

from games.errors import Hidden, Refusal
from games.models import Entry, EntryText
from rolls.engine import performing
from rolls.engine.chains import Chain
from rolls.review.audit import audit
from tests.forms import submit
from tests.review.pages import listed


def faces(entry):
    return entry.data["steps"][0]["dice"]


def test_a_void_strikes_out_the_chain_and_refunds_its_cost(savage, roll, dice):
    savage.gm.do("swade.session")
    first = roll(savage.ana, 2, 3)
    dice(5, 1)
    reroll = savage.ana.do("swade.reroll", roll=first)
    assert savage.state(savage.irene)["bennies"] == 2
    void = savage.gm.do("void", roll=reroll, reason="No tocaba")
    assert void.data["voids"] == [first.seq, reroll.seq]
    assert savage.state(savage.irene)["bennies"] == 3
    page = savage.bruno.page(first.get_absolute_url())
    assert (page.count("roll struck"), "No tocaba" in page) == (2, True)
    for member, move in [(savage.gm, "void"), (savage.gm, "correct"), (savage.ana, "swade.reroll")]:
        with pytest.raises(Refusal):
            member.do(move, roll=first, reason="Otra vez")


def test_a_void_undoes_effects_unless_later_entries_were_built_on_them(savage):
    gm = savage.gm
    first, second, third = (gm.do("swade.adjust", speaker=savage.irene, wounds=n, reason="Golpe") for n in (1, 2, 3))
    gm.do("void", roll=third, reason="No")
    assert savage.state(savage.irene)["wounds"] == 2
    dialog = gm.page(f"{savage.move_url('void')}?roll={first.seq}")
    assert (f"n.º {second.seq}" in dialog, f"n.º {third.seq}" in dialog) == (True, False)
    assert gm.do("void", roll=first, reason="No").data["detail"]["stateless"]
    assert savage.state(savage.irene)["wounds"] == 2


def test_voiding_an_answer_asks_again(savage, dice):
    savage.gm.do("swade.request", reason="Ruido", trait="notice", asked=[savage.irene])
    answer = savage.ana.answer("request", "swade.trait")
    assert not savage.ana.awaited()
    savage.gm.do("void", roll=answer, reason="No")
    assert savage.ana.awaited("request")


def test_a_correction_is_never_a_reroll(forum, roll):
    first = roll(forum.ana, 3, 2)
    better, worse = (forum.gm.do("correct", roll=first, **mend) for mend in ({"modifier": 1}, {"target": 9}))
    assert [each.outcome for each in (first, better, worse)] == ["failure", "success", "failure"]
    assert faces(first) == faces(better) == faces(worse)
    assert (worse.data["corrects"], Chain.of(first).standing) == (better.seq, worse)


@pytest.mark.parametrize(("move", "fields"), [("correct", {"modifier": 1}), ("void", {}), ("annotate", {})])
def test_an_appeal_waits_for_the_gm_s_answer(forum, roll, move, fields):
    first = roll(forum.ana, 3, 2)
    forum.ana.do("appeal", roll=first, reason="Faltaba un +1")
    assert "Faltaba un +1" in forum.gm.page()
    with pytest.raises(Refusal):
        forum.ana.do("appeal", roll=first, reason="Insisto")
    assert forum.gm.answer("appeal", move, reason="Visto", **fields).root == first
    assert not forum.gm.awaited()


def test_only_the_gm_mends_and_nobody_appeals_what_they_cannot_see(forum, roll):
    first = roll(forum.ana, 3, 2, visibility="private")
    refused = [(forum.ana, move) for move in ("void", "correct", "annotate", "reveal", "reveal_scene")]
    for member, move in [*refused, (forum.bruno, "appeal")]:
        with pytest.raises(Hidden):
            member.do(move, roll=first, reason="Porque sí")


def test_a_scene_s_private_and_blind_rolls_are_revealed_once(forum, roll, monkeypatch):
    monkeypatch.setattr("rolls.moves.revealing.REVEALED_AT_ONCE", 1)
    hidden = [roll(forum.ana, 3, 2, visibility=visibility) for visibility in ("private", "blind")]
    roll(forum.ana, 3, 2, audience="gm")
    forum.gm.do("reveal_scene")
    assert listed(forum.bruno, kind="rolls") == hidden[::-1]
    for move in ("reveal_scene", "reveal"):
        with pytest.raises(Refusal):
            forum.gm.do(move, roll=hidden[0])


def test_erasing_a_roll_s_words_reaches_every_copy_and_no_more(savage, roll, dice):
    savage.gm.do("swade.session")
    first, unrelated = roll(savage.ana, 2, 3, reason="improperio"), roll(savage.bruno, 2, 3, reason="improperio")
    dice(5, 1)
    reroll = savage.ana.do("swade.reroll", roll=first)
    correction = savage.gm.do("correct", roll=first, modifier=1)
    savage.gm.do("annotate", roll=first, reason="Modera el tono")
    assert "improperio" in savage.bruno.page(first.get_absolute_url())
    assert savage.ana.client.post(f"{reroll.post.get_absolute_url()}erase/").status_code == 404
    submit(savage.gm, f"{first.post.get_absolute_url()}erase/")
    assert listed(savage.bruno, kind="erasure")[0].data["erases"] == [first.seq, reroll.seq, correction.seq]
    assert EntryText.objects.get(text__contains="improperio").entry == unrelated
    page = savage.bruno.page(first.get_absolute_url())
    assert ("improperio" in page, "Modera el tono" in page) == (False, True)
    assert audit(savage.campaign, savage.bruno.reader).report.erased == 3


def test_an_erased_attack_can_still_be_corrected(savage, dice):
    dice(3, 2)
    attack = savage.ana.do("swade.attack", reason="improperio", die="d8", wild=True, target=savage.villain, damage="d6")
    call_command("erase_post", str(attack.post.uuid), "--no-input")
    correction = savage.gm.do("correct", roll=attack, modifier=1, difficulty=6)
    assert (correction.reason, set(correction.words["names"].values())) == ("", {"Irene", "Orduña"})
    assert "Orduña" in savage.bruno.page(correction.get_absolute_url())


def test_dismissing_a_recount_does_not_resolve_its_group(forum, monkeypatch):
    resolved = []
    monkeypatch.setattr(performing, "RESOLVERS", {"test": lambda play, group: resolved.append(group)})
    narrator = forum.campaign.speakers.get(kind="narrator")
    for move in ("dismiss", "recount"):
        forum.campaign.prompts.create(scene=forum.scene, speaker=narrator, kind="recount", group=f"test:{move}")
        forum.gm.answer("recount", move)
    assert resolved == ["test:recount"]


def test_the_operator_erases_a_request_and_its_answers(savage):
    request = savage.gm.do("swade.request", reason="improperio", trait="notice", asked=[savage.irene, savage.tomas])
    savage.ana.answer("request", "swade.trait")
    call_command("erase_post", str(request.post.uuid), "--no-input")
    savage.bruno.answer("request", "swade.trait")
    assert not EntryText.objects.filter(text__contains="improperio").exists()
    assert listed(savage.ana, kind="erasure")[0].seat.role == "operator"


@pytest.mark.django_db
def test_every_entry_of_the_demo_has_its_page_and_row_even_once_erased(client):
    call_command("demo")
    client.force_login(Entry.objects.earliest("id").seat.user)
    for entry in Entry.objects.exclude(post=None):
        client.post(f"{entry.get_absolute_url()}erase/")
    assert not any(entry.reason or entry.names for entry in Entry.objects.exclude(post=None))
    for entry in {entry.kind: entry for entry in Entry.objects.all()}.values():
        assert entry.receipt in client.get(entry.get_absolute_url()).text
    for campaign in {entry.campaign for entry in Entry.objects.filter(seq=1)}:
        rows = client.get(f"{campaign.get_absolute_url()}history.csv").getvalue()
        assert rows.count(b"\r\n") == campaign.entries.count() + 1
        assert audit(campaign).passed
