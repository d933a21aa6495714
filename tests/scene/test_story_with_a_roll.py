"""What has been written is posted with the roll that is made from it, once, and for whom it was meant."""

import pytest

from games.ledger.draft import new_nonce
from games.limits import POST_LENGTH
from games.models import Post
from tests.forms import open_form
from tests.party import as_fields
from tests.scene.reading import shape

ROLL = {"reason": "Trepar", "die": "d6"}


def composer(member, story="Me agarro a la hiedra.", **fields):
    return as_fields({"nonce": new_nonce(), "speaker": member.character, "story": story, "notes": "", **fields})


def roll(member, written, move="swade.trait", **fields):
    carried = {f"post-{name}": value for name, value in written.items()}
    return member.send(move, **{"with_story": True, **ROLL, **carried, **fields})


def posts():
    return [(each.story, each.to_everyone, each.entries.count()) for each in Post.objects.order_by("id")]


def test_the_words_and_the_roll_are_one_post(forum):
    response = roll(forum.ana, composer(forum.ana, notes="Con cuerda"))
    assert posts() == [("Me agarro a la hiedra.", True, 1)]
    assert Post.objects.get().notes == "Con cuerda"
    assert "story-posted" in response["HX-Trigger"]


def test_they_may_be_whispered_to_one_character(forum):
    whisper = {"audience": "chosen", "to": forum.tomas}
    roll(forum.ana, composer(forum.ana, **whisper), **whisper)
    assert posts() == [("Me agarro a la hiedra.", False, 1)]
    assert "Me agarro a la hiedra." in forum.bruno.page()


def test_unticked_they_stay_behind(forum):
    response = roll(forum.ana, composer(forum.ana), with_story=False)
    assert posts() == [("", True, 1)]
    assert "story-posted" not in response.get("HX-Trigger", "")


@pytest.mark.parametrize("visibility", ["private", "blind"])
def test_a_hidden_roll_does_not_hide_them(forum, visibility):
    roll(forum.ana, composer(forum.ana), visibility=visibility)
    assert posts() == [("Me agarro a la hiedra.", True, 0), ("", False, 1)]
    assert shape(forum.bruno) == ["post"]


def test_a_whisper_does_not_reach_whoever_the_roll_calls_on(vampire):
    written = composer(vampire.ana, "Lo odio.", audience="gm")
    roll(vampire.ana, written, "v5.attack", targets=[vampire.tomas], audience="gm")
    assert vampire.bruno.awaited("v5.defend")
    assert "Lo odio." not in vampire.bruno.page()
    assert "Lo odio." in vampire.gm.page()


def test_the_gms_narration_goes_before_an_npcs_roll(forum):
    narrator = forum.campaign.speakers.get(kind="narrator")
    roll(forum.gm, composer(forum.gm, "Orduña trepa.", speaker=narrator), speaker=forum.villain)
    assert [each.speaker_id for each in Post.objects.order_by("id")] == [narrator.id, forum.villain.pk]
    assert shape(forum.ana) == ["post card"]


def test_neither_is_made_if_the_other_is_refused(forum):
    assert roll(forum.ana, composer(forum.ana), die="d7").status_code == 422
    refused = roll(forum.ana, composer(forum.ana, "x" * (POST_LENGTH + 1)))
    assert "no se ha tirado nada" in refused.text
    assert roll(forum.ana, composer(forum.ana, speaker=forum.tomas)).status_code >= 400
    assert posts() == []


def test_they_are_posted_once_whichever_way_they_are_sent_again(forum):
    written, nonce = composer(forum.ana), new_nonce()
    for _ in range(2):
        assert "story-posted" in roll(forum.ana, written, nonce=nonce)["HX-Trigger"]
    assert forum.ana.client.post(f"{forum.scene.get_absolute_url()}post/", written).status_code == 302
    roll(forum.ana, written)
    assert posts() == [("Me agarro a la hiedra.", True, 1), ("", True, 1)]


def test_words_changed_after_they_were_posted_are_not_dropped(forum):
    written = composer(forum.ana)
    roll(forum.ana, written)
    refused = roll(forum.ana, written | {"story": "Y sigo."})
    assert "ya se publicó" in refused.text
    assert "story-posted" not in refused.get("HX-Trigger", "")
    assert len(posts()) == 1


def test_without_a_script_they_wait_through_an_error_and_then_leave_the_composer(forum):
    url = forum.scene.get_absolute_url()
    opened = open_form(forum.ana, url, "/post/").send(story="Uno.\r\nDos.", dialog="swade.trait")
    dialog = open_form(forum.ana, opened.url, "/do/")
    assert dialog.send(reason="Trepar", die="d7").status_code == 422
    assert dialog.redrawn().send(die="d6").status_code == 302
    assert posts() == [("Uno.\nDos.", True, 1)]
    assert not open_form(forum.ana, url, "/post/").fields.get("story")
