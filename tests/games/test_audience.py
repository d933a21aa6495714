import pytest

from characters.services import edit_page
from games.models import Scene, Seat
from games.services import casting, seating


def readers_of(party, post, *others):
    everyone = {"gm": party.gm, "ana": party.ana, "bruno": party.bruno, **{each.user.username: each for each in others}}
    return {name for name, member in everyone.items() if member.reader.posts().filter(pk=post.pk).exists()}


def recast(party, *characters):
    casting.save_scene(seat=party.gm.seat, scene=party.scene, cast=[each.speaker for each in characters])


def test_each_choice_of_recipients(forum):
    assert readers_of(forum, forum.ana.write("a")) == {"gm", "ana", "bruno"}
    assert readers_of(forum, forum.ana.write("b", audience="gm")) == {"gm", "ana"}
    assert readers_of(forum, forum.gm.write("c", audience="gm")) == {"gm"}
    assert readers_of(forum, forum.gm.write("d", audience="chosen", to=[forum.tomas])) == {"gm", "bruno"}


@pytest.mark.parametrize(
    ("visibility", "opens", "reads_the_post"),
    [
        ("open", {"gm", "ana", "bruno"}, {"gm", "ana", "bruno"}),
        ("private", {"gm", "ana"}, {"gm", "ana"}),
        ("blind", {"gm"}, {"gm", "ana"}),
    ],
)
def test_each_visibility_of_a_roll(forum, visibility, opens, reads_the_post):
    roll = forum.ana.do("free", reason="x", expression="d6", visibility=visibility)
    members = {"gm": forum.gm, "ana": forum.ana, "bruno": forum.bruno}
    assert {name for name, each in members.items() if each.reader.entries().filter(pk=roll.pk).exists()} == opens
    assert readers_of(forum, roll.post) == reads_the_post


def test_a_blind_roll_by_the_gm_leaves_its_character_no_trace(forum):
    roll = forum.gm.do("free", speaker=forum.irene, reason="x", expression="d6", visibility="blind")
    assert readers_of(forum, roll.post) == {"gm"}


def test_a_characters_past_goes_with_it_in_a_handover(forum):
    whisper = forum.ana.write("secreto", audience="gm")
    roll = forum.ana.do("free", reason="x", expression="d6", visibility="private")
    edit_page(seat=forum.gm.seat, character=forum.irene, player=forum.bruno.seat)
    assert readers_of(forum, whisper) == {"gm", "bruno"}
    assert forum.bruno.reader.entries().filter(pk=roll.pk).exists()
    assert not forum.ana.reader.entries().filter(pk=roll.pk).exists()


def test_whoever_leaves_a_scene_keeps_its_past_and_gets_nothing_new(forum):
    before = forum.gm.write("antes")
    recast(forum, forum.irene, forum.villain, forum.npc("Recién llegado", scenes=[]))
    after = forum.gm.write("después")
    assert readers_of(forum, before) == {"gm", "ana", "bruno"}
    assert readers_of(forum, after) == {"gm", "ana"}
    assert "Recién llegado" not in forum.bruno.page() + forum.bruno.page(f"{forum.url}characters/")
    assert forum.bruno.send("free", reason="x", expression="d6").status_code == 409


def test_what_awaited_someone_who_leaves_passes_to_the_gm(savage):
    savage.gm.do("swade.request", reason="x", asked=[savage.tomas], trait="notice")
    recast(savage, savage.irene)
    assert not savage.bruno.awaited()
    assert savage.gm.answer("request", "swade.trait").speaker_id == savage.tomas.pk


def test_a_scene_is_hidden_from_those_not_cast_in_it(forum):
    scene = casting.save_scene(seat=forum.gm.seat, scene=Scene(title="Aparte"), cast=[forum.irene.speaker])
    assert forum.ana.client.get(scene.get_absolute_url()).status_code == 200
    assert forum.bruno.client.get(scene.get_absolute_url()).status_code == 404


def test_a_spectator_reads_only_what_an_opened_scene_said_to_everyone(forum):
    fan = forum.invite("fan", Seat.Role.SPECTATOR)
    aloud, whisper = forum.ana.write("a"), forum.ana.write("b", audience="chosen", to=[forum.tomas])
    assert "fan" not in readers_of(forum, aloud, fan)
    Scene.objects.filter(pk=forum.scene.pk).update(open_to_spectators=True)
    assert "fan" in readers_of(forum, aloud, fan)
    assert "fan" not in readers_of(forum, whisper, fan)
    assert fan.send("free", reason="x", expression="d6").status_code == 404


def test_only_current_gms_see_everything(forum):
    secret = forum.gm.write("a", audience="gm")
    seating.set_role(seat=forum.gm.seat, member=forum.bruno.seat, role=Seat.Role.GM)
    assert "bruno" in readers_of(forum, secret)
    seating.set_role(seat=forum.gm.seat, member=forum.gm.seat, role=Seat.Role.PLAYER)
    assert readers_of(forum, secret) == {"bruno"}


def test_an_npc_is_unknown_until_it_is_met(forum):
    lurker = forum.npc("Acechador", scenes=[])
    assert forum.ana.client.get(lurker.get_absolute_url()).status_code == 404
    recast(forum, forum.irene, lurker)
    assert forum.ana.client.get(lurker.get_absolute_url()).status_code == 200
