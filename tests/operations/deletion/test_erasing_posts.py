import pytest

from games.errors import Refusal
from games.services import posting
from games.services.images import store_image
from operations.deletion.accounts import delete_account
from tests.forms import open_form, submit
from tests.operations.archive.helpers import download

TRACE = "El texto de este mensaje se ha borrado."


@pytest.fixture
def post(forum):
    return forum.ana.write("Un insulto", notes="Y otro")


def test_the_confirmation_quotes_the_words_and_names_their_author(forum, post):
    page = forum.gm.page(f"{post.get_absolute_url()}erase/")
    for part in ("<blockquote>Un insulto</blockquote>", "<blockquote>Y otro</blockquote>", "Escrito por ana_swade"):
        assert part in page


def test_words_edited_meanwhile_are_shown_again(forum, post):
    form = open_form(forum.gm, f"{post.get_absolute_url()}erase/")
    submit(forum.ana, f"{post.get_absolute_url()}edit/", story="Perdón")
    assert "<blockquote>Perdón</blockquote>" in form.send().text
    assert "Perdón" in forum.bruno.page()
    form.redrawn().send()
    assert "Perdón" not in forum.gm.page()
    assert not post.revisions.exists()


def test_its_readers_find_a_trace_in_the_scene_and_the_book(forum, post):
    submit(forum.gm, f"{post.get_absolute_url()}erase/")
    for text in (forum.bruno.page(post.get_absolute_url()), "".join(download(forum.bruno).values())):
        assert TRACE in text
        assert "Un insulto" not in text


def test_a_players_picture_goes_even_if_it_was_made_the_map(forum):
    image = store_image(seat=forum.ana.seat, content=b"a picture")
    post = forum.ana.write(f"![]({image.get_absolute_url()})")
    forum.campaign.scenes.filter(pk=forum.scene.pk).update(map=image)
    submit(forum.gm, f"{post.get_absolute_url()}erase/")
    assert forum.bruno.client.get(image.get_absolute_url()).status_code == 404


def test_the_trace_of_a_whisper_is_whispered(forum):
    whisper = forum.ana.write("Un insulto", audience="gm")
    submit(forum.gm, f"{whisper.get_absolute_url()}erase/")
    assert (TRACE in forum.ana.page(), TRACE in forum.bruno.page()) == (True, False)


def test_its_author_cannot_take_the_trace_away(forum, post):
    forms = [open_form(forum.ana, f"{post.get_absolute_url()}{action}/") for action in ("edit", "withdraw")]
    submit(forum.gm, f"{post.get_absolute_url()}erase/")
    assert [form.send(story="Nada").status_code for form in forms] == [404, 404]
    with pytest.raises(Refusal):
        posting.edit_post(seat=forum.ana.seat, post=post, story="Nada", notes="")
    with pytest.raises(Refusal):
        posting.withdraw_post(seat=forum.ana.seat, post=post)
    delete_account(user=forum.ana.user)
    assert TRACE in forum.bruno.page()


@pytest.mark.parametrize("of_post", [True, False])
def test_a_second_confirmation_erases_nothing_more(forum, of_post):
    roll = forum.ana.do("free", reason="Un insulto", expression="d6")
    url = (roll.post if of_post else roll).get_absolute_url()
    forms = [open_form(forum.gm, f"{url}erase/") for _ in range(2)]
    assert [form.send()["Location"] for form in forms] == [url, url]
    assert forum.campaign.entries.filter(kind="erasure").count() == 1
