"""What a page says about who reads something is so."""

import pytest

from characters.services import edit_page
from games.models import Recipient
from tests.forms import open_form
from tests.games.test_audience import readers_of
from tests.pages import dialog, words
from tests.scene.reading import soup, text


def label(member):
    return text(soup(member).select("p.audience")[-1])


def test_a_gms_aside_as_a_players_character_is_for_the_gms_alone(forum):
    post = forum.gm.write("En realidad miente", speaker=forum.irene, audience="gm")
    assert (readers_of(forum, post), label(forum.gm)) == ({"gm"}, "Sólo para el director")


def test_so_is_a_roll(forum):
    assert "para Irene" not in words(dialog(forum.gm, "free", speaker=forum.irene, audience="gm").text)
    roll = forum.gm.do("free", speaker=forum.irene, audience="gm", reason="¿Lo nota?", expression="d6")
    assert readers_of(forum, roll.post) == {"gm"}
    assert roll not in forum.ana.reader.entries()


@pytest.mark.parametrize(
    ("to", "readers", "said"),
    [
        (["tomas"], {"gm", "bruno"}, "Para Tomás y el director"),
        (["irene"], {"gm", "ana"}, "Para Irene y el director"),
    ],
)
def test_a_gm_reaches_exactly_those_who_were_ticked(forum, to, readers, said):
    post = forum.gm.write("x", speaker=forum.irene, audience="chosen", to=[getattr(forum, each) for each in to])
    assert (readers_of(forum, post), label(forum.gm)) == (readers, said)


def test_a_stored_aside_that_the_player_does_read_says_so(forum):
    post = forum.gm.write("x", speaker=forum.irene, audience="gm")
    Recipient.objects.get_or_create(post=post, speaker=forum.irene.speaker)
    assert label(forum.gm) == label(forum.ana) == "Para Irene y el director"


def test_a_players_whisper_names_its_speaker_once_someone_else_plays_it(forum):
    forum.ana.write("x", audience="gm")
    assert label(forum.ana) == "Sólo para el director"
    edit_page(seat=forum.gm.seat, character=forum.irene, player=forum.bruno.seat)
    assert label(forum.bruno) == "Para Irene y el director"


@pytest.mark.parametrize("headers", [None, {"HX-Request": "true"}])
def test_the_page_after_a_whisper_has_the_same_recipients(forum, headers):
    def composer():
        return open_form(forum.ana, forum.scene.get_absolute_url(), "post/")

    composer().send(headers=headers, story="Psst", audience="chosen", to=[forum.tomas])
    fields = composer().fields
    assert (fields["audience"], fields["to"], fields["story"]) == ("chosen", [str(forum.tomas.pk)], "")
    composer().send(headers=headers, story="En voz alta", audience="everyone", to=[])
    assert composer().fields["audience"] == "everyone"
