import re

import pytest

from games.models import Speaker
from games.services import posting


@pytest.fixture
def table(savage):
    Speaker.objects.filter(pk=savage.irene.pk).update(name="Irene de la Peña & Sons")
    savage.carla = savage.invite("carla.m")
    savage.cast(savage.carla, "Irene «Chispa»", None)
    return savage


@pytest.mark.parametrize(
    ("story", "called", "marked"),
    [
        ("¡@peña, corre!", ["ana"], ["@peña"]),
        ("—@Irene de la Pena & sons vino", ["ana"], ["@Irene de la Pena &amp; sons"]),
        ("@Irene, ¿cuál?", ["ana", "carla"], ["@Irene"]),
        ("**@CHISPA** y @Director.", ["carla", "gm"], ["@CHISPA", "@Director"]),
        ("@carla.m. Hola @ana_swade", ["ana", "carla"], ["@carla.m", "@ana_swade"]),
        ("@Tomás soy yo", [], ["@Tomás"]),
        ("@Orduña @la @Irenes @ Irene yo@peña https://example.org/@peña\n```\n@peña\n```", [], []),
    ],
)
def test_a_mention_calls_whoever_it_names(table, story, called, marked):
    post = table.bruno.write(story)
    assert {each.seat for each in post.mentions.all()} == {getattr(table, name).seat for name in called}
    assert re.findall('<b class="mention">(.*?)</b>', post.story_html) == marked


def test_the_news_lists_a_mention_until_it_is_read_and_only_if_it_may_be(savage):
    savage.bruno.write("Que @Irene no lo sepa", audience="gm")
    savage.bruno.write("Sigo")
    assert "Te mencionan" not in savage.ana.page("/")
    savage.bruno.write("", notes="¿Vienes, @Irene?")
    assert "¿Vienes, @Irene?" in savage.ana.page("/")
    savage.ana.page()
    assert "Te mencionan" not in savage.ana.page("/")


def test_an_edit_takes_a_mention_back(savage):
    post = savage.bruno.write("@Irene")
    posting.edit_post(seat=savage.bruno.seat, post=post, story="@director", notes="")
    assert post.mentions.get().seat == savage.gm.seat
