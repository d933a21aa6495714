"""HTML that is kept between requests is drawn again when what it shows has changed."""

import pytest
from bs4 import BeautifulSoup

from accounts.models import User
from games.models import Campaign, Scene, Seat, Speaker
from games.services.posting import edit_post

# Each kept piece: its page, and where it is in it.
PIECES = {
    "frame": ("scene", "article:last-of-type > :is(header, .audience)"),
    "card": ("scene", "article:last-of-type .card"),
    "composer": ("scene", "#composer"),
    "row": ("history", "details:has(.chain) > summary"),
    "filters": ("history", "form select"),
}


@pytest.fixture
def shown(forum):
    """The text of a piece as the GM finds it, after a roll of Irene's that is whispered to Tomás."""
    forum.ana.do("free", reason="Una moneda", expression="1d2", audience="chosen", to=[forum.tomas])
    urls = {"scene": forum.scene.get_absolute_url(), "history": f"{forum.url}history/?kind=rolls"}
    # An unread post has a frame of its own, which would hide a stale one.
    forum.gm.page()

    def text(piece):
        page, selector = PIECES[piece]
        found = BeautifulSoup(forum.gm.page(urls[page]), "html.parser").select(selector)
        return " ".join(each.get_text(" ") for each in found)

    return text


def change(model, instance, **values):
    model.objects.filter(pk=instance.pk).update(**values)


@pytest.mark.parametrize(
    ("piece", "spanish", "english"),
    [
        ("frame", "y el director", "and the GM"),
        ("card", "n.º", "no."),
        ("composer", "Notas de juego", "Game notes"),
        ("row", "n.º", "no."),
        ("filters", "Cualquier", "Every roll"),
    ],
)
def test_the_language(forum, shown, monkeypatch, piece, spanish, english):
    # The narrator's name is translated, and would stand in for the language in a key that holds it.
    monkeypatch.setattr(Speaker, "__str__", lambda speaker: speaker.name)
    change(User, forum.gm.user, language="es")
    assert spanish in shown(piece)
    change(User, forum.gm.user, language="en")
    assert english in shown(piece)


@pytest.mark.parametrize("piece", ["frame", "row"])
def test_the_time_zone(forum, shown, piece):
    change(User, forum.gm.user, time_zone="Europe/Madrid")
    in_madrid = shown(piece)
    change(User, forum.gm.user, time_zone="Asia/Tokyo")
    assert shown(piece) != in_madrid


@pytest.mark.parametrize(
    ("piece", "character"),
    [("frame", "irene"), ("frame", "tomas"), ("composer", "irene"), ("row", "irene"), ("filters", "irene")],
)
def test_a_characters_name(forum, shown, piece, character):
    speaker = getattr(forum, character).speaker
    assert speaker.name in shown(piece)
    change(Speaker, speaker, name="Jimena")
    assert "Jimena" in shown(piece)


@pytest.mark.parametrize("piece", ["frame", "row", "filters"])
def test_a_players_name(forum, shown, piece):
    assert forum.ana.user.username in shown(piece)
    change(User, forum.ana.user, username="anabel")
    assert "anabel" in shown(piece)


def test_a_scenes_title(forum, shown):
    assert forum.scene.title in shown("filters")
    change(Scene, forum.scene, title="El muelle")
    assert "El muelle" in shown("filters")


def test_the_name_of_the_player_whose_roll_was_corrected(forum, shown):
    roll = forum.ana.do("swade.trait", reason="Trepar", die="d6")
    forum.gm.do("correct", roll=roll, modifier=2, difficulty=4, reason="Hay cuerda")
    assert forum.ana.user.username in shown("row")
    change(User, forum.ana.user, username="anabel")
    assert forum.ana.user.username not in shown("row")


def test_a_passage_follows_its_words_and_what_becomes_of_its_roll(forum, shown):
    post = forum.campaign.posts.latest("id")
    for story in ("Cara", "Cruz"):
        edit_post(seat=forum.ana.seat, post=post, story=f"Sale {story}", notes="")
        assert f"Sale {story}" in forum.gm.page()
    forum.gm.do("void", roll=post.entries.get(), reason="No")
    assert "roll struck void" in forum.gm.page()


def test_a_passage_drawn_for_the_gm_is_not_given_to_a_player(forum):
    forum.ana.do("free", reason="A ciegas", expression="1d6", visibility="blind")
    for _visit in range(2):
        assert "A ciegas" in forum.gm.page()
        assert "A ciegas" not in forum.ana.page()


def test_a_kept_audience_rule_follows_the_role(forum):
    forum.ana.do("free", reason="Un secreto", expression="1d2", visibility="private")
    for role in (Seat.Role.PLAYER, Seat.Role.GM, Seat.Role.PLAYER):
        change(Seat, forum.bruno.seat, role=role)
        assert ("Un secreto" in forum.bruno.page(f"{forum.url}history/")) == (role == Seat.Role.GM)


@pytest.mark.parametrize(
    ("values", "expected"),
    [({"name": "Otro nombre"}, "Otro nombre"), ({"status": "finished"}, "Terminada"), ({"chosen_mood": "sea"}, "sea.")],
)
def test_a_campaigns_card(forum, values, expected):
    def card():
        return str(BeautifulSoup(forum.ana.page("/"), "html.parser").select_one(".campaign-cards"))

    assert expected not in card()
    change(Campaign, forum.campaign, **values)
    assert expected in card()
