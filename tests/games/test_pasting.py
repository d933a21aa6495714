import time

import pytest

from tests.factories import UserFactory
from tests.party import client_of

GOOGLE_DOCS = (
    '<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1"><p dir="ltr">'
    '<span style="font-weight:700;font-style:normal;white-space:pre-wrap;">- Quieto </span>'
    '<span style="font-weight:700;font-style:italic;">ahí</span><span style="font-weight:400;"> - dijo.</span></p><br>'
    '<ul><li><p><span style="font-weight:400;">Soga</span></p></li><li><p><span>Farol</span></p></li></ul></b>'
)
WORD = """<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><title>Acta</title>
<style><!-- p.MsoNormal {margin:0cm} --></style><!--[if gte mso 9]><xml><o:Words>7</o:Words></xml><![endif]--></head>
<body><!--StartFragment--><p class=MsoNormal><b style='mso-bidi-font-weight:normal'>La noche
era</b><b><span lang=ES> larga</span></b>, y <i>fría</i>.<o:p></o:p></p>
<p class=MsoNormal><o:p>&nbsp;</o:p></p><p class=MsoNormal><![if !supportLists]>- <![endif]>Vete.</p></body></html>"""


@pytest.fixture
def paste(db):
    client = client_of(UserFactory())
    return lambda **clipboard: client.post("/paste/", clipboard)


@pytest.mark.parametrize(
    ("html", "marked"),
    [
        (GOOGLE_DOCS, "**- Quieto *ahí*** - dijo.\n\n* Soga\n* Farol"),
        (WORD, "**La noche era larga**, y *fría*.\n\n- Vete."),
        ("<i><p>Uno</p><p>Dos<br>Tres</p></i>", "*Uno*\n\n*Dos*\n*Tres*"),
        ("<i>a <b>b</b> c</i> <b><strong>d </strong></b>e", "*a **b** c* **d** e"),
        ("<h2><b>Uno</b></h2><blockquote>a<br>b</blockquote>c<hr>", "## Uno\n\n> a\n> b\n\nc\n\n---"),
        ("<b>a</b> in<i>cre</i>íble 2*3 a_b &lt;Ana&gt;", "**a** increíble 2*3 a_b <Ana>"),
        ('<a href="https://e.org/a(b)" title="t">mapa</a> <a href="/x">y</a>', "[mapa](https://e.org/a%28b%29) y"),
        ('<b>a</b> <img src="data:image/png;base64,AA" alt="🙂"><script>x()</script>', "**a** 🙂"),
        ("<table><tr><td>a<td>b|c<tr><td>d<td><b>e</b></table>", "| a | b\\|c |\n| --- | --- |\n| d | **e** |"),
        ("<table><tr><td><p><b>a</b></p><p>b</p></table>", "**a**\n\nb"),
        (
            "<table><tr><td colspan=2>a<td>b<tr><td rowspan=2>c<td>d<td>e<tr><td>f<td colspan=x>g</table>",
            "| a |  | b |\n| --- | --- | --- |\n| c | d | e |\n|  | f | g |",
        ),
        ("<details><summary>Final</summary><p>Fue</p>él</details>", "Final\n\n||Fue||\n\n||él||"),
        ("<ol><li>a<li>b<ul><li>c</ul></ol>", "1. a\n2. b\n   * c"),
        ("<h1>a</h1><pre>b  <b>c</b>\n d</pre>", "# a\n\n```\nb  c\n d\n```"),
    ],
)
def test_formatted_text_gets_its_marks(paste, html, marked):
    assert paste(text="x", html=html).text == marked


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("[B]- Hola[/b] - [i]pensó[/i]\r\n\r\n<Ana> & [u]yo[/u]", "**- Hola** - *pensó*\n\n<Ana> & yo"),
        ("[center][color=red][i]Uno[/i][/color][/center] [x]y[/x]", "*Uno* [x]y[/x]"),
        ("[i]Uno\n\nDos[/i]", "*Uno*\n\n*Dos*"),
        ('[quote="Ana"]Alto\nya[/quote]Me paro', "> **Ana:**\n> Alto\n> ya\n\nMe paro"),
        ("[spoiler=Final]Es [b]él[/b][/spoiler]", "Final: ||Es **él**||"),
        ("[url=https://e.org]a[/url] [url]https://e.org[/url] [b]b", "[a](https://e.org) https://e.org [b]b"),
        ("[url=e.org]a[/url] [b]b[/b]", "[url=e.org]a[/url] **b**"),
    ],
)
def test_bbcode_gets_its_marks(paste, text, marked):
    assert paste(text=text).text == marked


@pytest.mark.parametrize(
    "clipboard",
    [
        {},
        {"text": "**a**  [b]b [/i]", "html": '<p style="font-weight:400">**a**  [b]b [/i]</p>'},
        {"text": "a", "html": "<b> </b>"},
        {"text": "Alto, dijo", "html": "<b>Alto</b>"},
        {"text": "[b]a[/b]" * 7000},
        {"text": "[quote]" * 3000 + "a" + "[/quote]" * 3000},
        {"text": "a", "html": "<div>" * 15_000 + "<b>a"},
        {"text": "a", "html": "<table>" + "<tr><td colspan=99 rowspan=99>a<td>b" * 6_000},
        {"text": "a", "html": "<ol>" + "<li>a" * 15_000},
    ],
)
def test_what_has_no_format_or_too_much_is_left_as_plain_text(paste, clipboard):
    started = time.process_time()
    assert paste(**clipboard).status_code == 204
    assert time.process_time() - started < 10
