import pytest
from bs4 import BeautifulSoup

from games.markup import to_html
from games.reading.excerpts import excerpt_of
from rules.text import fold
from tests.games.test_lore import add_page


def quoted(typed, query):
    excerpt = excerpt_of(to_html(typed), fold(query).split())
    return "".join(f"[{text}]" if is_match else text for text, is_match in excerpt.pieces)


@pytest.mark.parametrize(
    ("typed", "query", "shown"),
    [
        ("El **CAÑÓN** y el *cañonazo*", "canon", "El [CAÑÓN] y el [cañon]azo"),
        ("Große ﬁesta en el cafe\u0301 hoy", "SS café", "Gro[ß]e ﬁesta en el [cafe\u0301] hoy"),
        ("el puente de hierro", "de puente ente", "el [puente] [de] hierro"),
        ("## Armas\n\n| a | b |\n|-|-|\n| Sable | 2 |", "sable", "Armas · a · b · [Sable] · 2"),
        ("Mira [esto](https://example.org/mina)", "mina", "Mira esto"),
        ("Juan dice que fue ||Juan Pérez||", "juan", "[Juan] dice que fue ▒▒▒"),
        ("1+1 (a.b) axb", "a.b", "1+1 ([a.b]) axb"),
        ("a & <label> ||b ||c|| d|| e", "label", "a & <[label]> ▒▒▒ e"),
        ("", "nada", ""),
    ],
)
def test_an_excerpt_is_plain_text_with_its_matches_marked(typed, query, shown):
    assert quoted(typed, query) == shown


def test_each_distant_word_gets_a_passage_cut_between_words():
    filler = "relleno " * 200
    shown = quoted(f"{filler}mina {filler}puente {filler}", "puente mina")
    assert [word for word in shown.split() if word != "relleno"] == ["…", "[mina]", "…", "[puente]", "…"]
    assert len(shown) < 400


def test_a_match_in_a_spoiler_is_found_but_nothing_around_it_is_quoted(forum):
    forum.ana.write("El asesino es ||Juan||")
    found = forum.bruno.page(f"{forum.url}search/?q=juan")
    assert "dentro de un spoiler" in found
    assert "asesino" not in found


def test_every_kind_of_result_shows_its_match(forum):
    forum.npc("Vigía", description="Vive en la **éscena** del crimen")
    add_page(forum, text="Una <escena> rara")
    forum.ana.write("Nada", notes="¿Cerramos la ESCENA?")
    forum.ana.do("free", reason="Escenas", expression="d6")
    page = BeautifulSoup(forum.bruno.page(f"{forum.url}search/?q=escena"), "html.parser")
    assert [(mark.text, mark.parent.text) for mark in page.find_all("mark")] == [
        ("escena", "Primera escena"),
        ("éscena", "Vive en la éscena del crimen"),
        ("escena", "Una <escena> rara"),
        ("ESCENA", "Nada ¿Cerramos la ESCENA?"),
        ("Escena", "Escenas"),
    ]


def test_a_dash_stays_with_its_word_in_lore_and_in_what_is_found(forum):
    page = add_page(forum, text="Alto —dice Irene.")
    for url in (page.get_absolute_url(), f"{forum.url}search/?q=alto"):
        assert "—\N{WORD JOINER}dice" in forum.ana.page(url)
