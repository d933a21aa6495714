import re
import time

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from games.limits import POST_LENGTH
from games.markup import plain_text, to_html

SPOILER = '<label class="spoiler"><input aria-label="Spoiler"><span>{}</span></label>'


def drawn(text):
    html = to_html(text).replace(' rel="nofollow noopener noreferrer"', "").replace(' type="checkbox"', "")
    return html.replace("\n", "")


def shown(text):
    return BeautifulSoup(to_html(text), "html.parser").get_text()


@pytest.mark.parametrize(
    "typed",
    [
        *("[Ana]: ¡Corre!", "[Radio]: Cambio (ruido)", '[1]: https "nota"', "[Ana] y [Ana][1]"),
        *("- Hola - dijo.\n- Adiós.\nSe fue.", "-", "+ 2 a Notar", "1) Correr", "1712. Llovía.", "2. b\n3. c"),
        *("#", "##", "#hola", "# #", "# Caso ##", "*", "**", "1.", "01. a", "* suspira *", "Fin\n===", "Fin\n--"),
        *(">", ">_<", ">:(", ">=5", ">>Y siguió.", "<<Hola>>", "<Ana> hola", "<ana@example.org>", "<Ana:corre>"),
        *("2*3*4", "2**3**4", "2 * 3 * 4", "(1+2)*(3+4)*(5)", "amig*s y tod*s", "j**er, qué m**rda", "p*** m***"),
        *("snake_case_name", "__init__", "^_^ y ^_^", "-_- o -_-", "._. y ._.", "Firma: ____ y ____"),
        *(r"¯\_(ツ)_/¯", r"\o/", r"C:\dados\\d6", "fin\\\notra", r"\(a\) \!", "&amp; &copy; &#65; &nbsp;"),
        *("d`Artagnan y l`Olonnais", "`hola`", "```", "```grita\nya", "~~~\nAmanece\n~~~", "hola~~ adiós~~", "~a~"),
        *("[ríe](bajito)", "[a]()", "[a](/ríe)", "![a](b)", "[a](javascript:x)", "[a](//example.org)"),
        *("a || b || c", "|||a|||", "a | b", "Ven.Es tarde, example.org", "ftp://example.org"),
    ],
)
def test_what_is_not_plainly_a_mark_is_shown_as_typed(typed):
    page = BeautifulSoup(to_html(typed), "html.parser")
    assert page.get_text().strip() == typed
    assert {element.name for element in page.find_all()} <= {"p", "br"}


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("**a** *b* ***c*** ~~d~~", "<p><strong>a</strong> <em>b</em> <em><strong>c</strong></em> <s>d</s></p>"),
        ("_¿Y si no?_", "<p><em>¿Y si no?</em></p>"),
        ("**- Hola -**dijo", "<p><strong>- Hola -</strong>dijo</p>"),
        ("- **¡Alto!** - *pensó*.", "<p>- <strong>¡Alto!</strong> - <em>pensó</em>.</p>"),
        ("*a **b** c*", "<p><em>a <strong>b</strong> c</em></p>"),
        ("\\*a\\*\n\\- b\n1\\. c", "<p>*a*<br>- b<br>1. c</p>"),
        ("# Uno\n## Dos ##", "<h1>Uno</h1><h2>Dos</h2>"),
        ("Noche\n---\nDía", "<p>Noche</p><hr><p>Día</p>"),
        ("Noche\n* * *\nDía", "<p>Noche</p><hr><p>Día</p>"),
        ("> Alto\nMe paro", "<blockquote><p>Alto</p></blockquote><p>Me paro</p>"),
        ("> a\n>\n> b\n>_<", "<blockquote><p>a</p><p>b</p></blockquote><p>&gt;_&lt;</p>"),
        ("> > a\n> b", "<blockquote><blockquote><p>a</p></blockquote><p>b</p></blockquote>"),
        (
            "Llevo:\n* a\n  * b\n* c\n- Vamos",
            "<p>Llevo:</p><ul><li>a<ul><li>b</li></ul></li><li>c</li></ul><p>- Vamos</p>",
        ),
        ("* a\n*", "<ul><li>a</li></ul><p>*</p>"),
        ("1. a\n2. b\n1712. Llovía", "<ol><li>a</li><li>b</li></ol><p>1712. Llovía</p>"),
        ("```\n*a*  b\n```", "<pre><code>*a*  b</code></pre>"),
        (
            "*Uno.\n\nDos **y**.\n\nTres.*",
            "<p><em>Uno.</em></p><p><em>Dos <strong>y</strong>.</em></p><p><em>Tres.</em></p>",
        ),
        ("*Uno\n\n*Dos*", "<p>*Uno</p><p><em>Dos</em></p>"),
        ("||a\n\nb||", f"<p>{SPOILER.format('a')}</p><p>{SPOILER.format('b')}</p>"),
        ("Es ||el *cura*||.", f"<p>Es {SPOILER.format('el <em>cura</em>')}.</p>"),
        (
            "Ve a https://e.org/a_b_%C3%B1.",
            '<p>Ve a <a href="https://e.org/a_b_%C3%B1">https://e.org/a_b_%C3%B1</a>.</p>',
        ),
        ("||https://e.org/a||", "<p>" + SPOILER.format('<a href="https://e.org/a">https://e.org/a</a>') + "</p>"),
        ("[a](https://e.org/b_(c))", '<p><a href="https://e.org/b_(c)">a</a></p>'),
        ("¡Mira![a](/c/b/)", '<p>¡Mira!<a href="/c/b/">a</a></p>'),
        ('[a](https://e.org "b")', '<p>[a](<a href="https://e.org">https://e.org</a> "b")</p>'),
    ],
)
def test_marks(typed, html):
    assert drawn(typed) == html


def test_a_table_has_every_cell_that_was_typed_and_no_other():
    page = BeautifulSoup(
        to_html("Botín:\n| a | b |\n|:-:|--:|\n| c | ||d|| | e\\|f |\n| g |\nY nos vamos."), "html.parser"
    )
    assert [[cell.get_text() for cell in row.find_all(["th", "td"])] for row in page("tr")] == [
        ["a", "b"],
        ["c", "d", "e|f"],
        ["g"],
    ]
    assert [cell.attrs for cell in page("th")] == [{"class": ["center"]}, {"class": ["right"]}]
    assert page.select_one("td .spoiler").get_text() == "d"
    assert [paragraph.get_text() for paragraph in page("p")] == ["Botín:", "Y nos vamos."]


@pytest.mark.parametrize("depth", [10, 50, 500])
@pytest.mark.parametrize("mark", ["* ", "> ", "1. ", "> * ", "[", "![", "*a ", "||a "])
def test_depth_hides_nothing(mark, depth):
    assert re.findall("hondo|luego", shown(f"{mark * depth}hondo\n\nluego")) == ["hondo", "luego"]


def test_a_staircase_of_items_hides_nothing():
    text = "".join(f"{'  ' * step}* w{step}\n" for step in range(50)) + "\nw50"
    assert re.findall(r"w\d+", shown(text)) == [f"w{step}" for step in range(51)]


def test_an_excerpt_gives_no_spoiler_away():
    assert plain_text(to_html("Fue ||el ||*cura*|| joven|| <b>")) == "Fue ▒▒▒ <b>"
    assert plain_text(to_html("||Uno\n\ndos||")) == "▒▒▒ ▒▒▒"


SIGNS = [
    *(
        "\n",
        "\n",
        "\n\n",
        " ",
        "  ",
        "    ",
        "\t",
        "- ",
        "+ ",
        "* ",
        "> ",
        ">",
        "# ",
        "#",
        "1. ",
        "2. ",
        "7) ",
        "*",
        "**",
    ),
    *(
        "_",
        "~~",
        "~~~",
        "`",
        "```",
        "\n```\n",
        "||",
        "|",
        " | ",
        "\n|-|-|\n",
        "\n-|-\n",
        "---",
        "===",
        "\\",
        "&",
        ";",
        "!",
    ),
    *("[", "]", "]: ", "](", "(", ")", '"', "<", "<!--", "-->", ":", "](https://e.org) ", "](https://e.org ", "¿"),
]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(SIGNS) | st.none(), max_size=40))
def test_no_typed_word_vanishes(pieces):
    text = "".join(piece or f"w{place}x" for place, piece in enumerate(pieces))
    assert re.findall(r"w\d+x", shown(text)) == re.findall(r"w\d+x", text)


def filled(unit, start="", end=""):
    return start + unit * ((POST_LENGTH - len(start + end)) // len(unit)) + end


FLOODS = {
    "references": filled("[a]", f"[a]: https://e.org/{'x' * 20_000}\n\n"),
    "short rows": filled("|a\n", f"{'|a' * 5000}\n{'|-' * 5000}\n"),
    "empty cells": filled("|", "a|b\n-|-\n"),
    "nested marks": "*a " * 8000 + "a* " * 8000,
    "nested spoilers": "||a " * 6000 + "a|| " * 6000,
    "long mark": filled("a\n\n", "||", "a||"),
    "long address": filled("a.", "https://"),
    **{
        unit: filled(unit)
        for unit in (
            *(
                "[",
                "![",
                "[a](",
                "[a](https://e",
                "[[a]",
                "*a ",
                "a* ",
                "||a|| ",
                "> ",
                "> a\n",
                "* a\n",
                "1. a\n",
                "* ",
            ),
            *(
                "```\n",
                "> ```\n",
                "* ```\n",
                "a|b\n",
                "-|-\n",
                "https://e.org ",
                "https://",
                "\\",
                "<",
                "&",
                "a\n",
                " |",
            ),
        )
    },
}


@pytest.mark.parametrize("name", FLOODS)
def test_no_post_blows_up(name):
    started = time.process_time()
    html = to_html(FLOODS[name])
    assert time.process_time() - started < 10
    assert len(html) < 40 * POST_LENGTH
