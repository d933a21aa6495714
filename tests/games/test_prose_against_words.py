"""Marks that touch a word or a sign, as hurried writers and pasted pages leave them."""

import pytest
from bs4 import BeautifulSoup

from games.markup import plain_text, to_html
from games.pasting import to_marks
from tests.games.test_prose import drawn


@pytest.mark.parametrize("typed", ["Qué bonito *-*", "*_* y *_*", "*.* ay *^*", "(1+2)**3**", "(a+b)*c*(d)"])
def test_a_face_or_a_sum_is_shown_as_typed(typed):
    assert drawn(typed) == f"<p>{typed}</p>"


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("*¿Qué hago?*pensó", "<em>¿Qué hago?</em>pensó"),
        ('**"Hola"**dijo', '<strong>"Hola"</strong>dijo'),
        ("(ríe)**Hola**", "(ríe)<strong>Hola</strong>"),
        ("dijo**- Hola**- y **ya**", "dijo<strong>- Hola</strong>- y <strong>ya</strong>"),
        ("**sí**/**no**", "<strong>sí</strong>/<strong>no</strong>"),
        ("**Hola.***Pienso*", "<strong>Hola.</strong><em>Pienso</em>"),
        ("*Qué bonito* *-*", "<em>Qué bonito</em> *-*"),
    ],
)
def test_speech_and_thought_may_run_into_their_neighbours(typed, html):
    assert drawn(typed) == f"<p>{html}</p>"


@pytest.mark.parametrize(
    "typed", ["Es||Juan||", "||Juan||es", "(ojo)||Juan||", "Ojo: ||es\n\nJuan||", "||Juan\n\nes||, y ||Juan|| huye"]
)
def test_a_typed_spoiler_hides_its_words(typed):
    assert "Juan" not in plain_text(to_html(typed))


@pytest.mark.parametrize(
    "text", ["Es[spoiler]Juan[/spoiler]", "[spoiler]Juan[/spoiler]es", "[spoiler]Juan.[/spoiler]Y"]
)
def test_a_pasted_spoiler_hides_its_words(text):
    assert "Juan" not in plain_text(to_html(to_marks(text=text, html="")))


@pytest.mark.parametrize(
    ("text", "words"),
    [("[b]¡[/b]Hola", "¡Hola"), ("[b]Hola ([/b]x)", "Hola (x)"), ("(a)[i]b[/i]", "(a)b"), ("a [i].[/i]", "a .")],
)
def test_pasting_leaves_no_stray_marks(text, words):
    marked = to_marks(text=text, html="")
    assert BeautifulSoup(to_html(marked), "html.parser").get_text().strip() == words
