import pytest

from games.ledger.draft import new_nonce
from games.markup import to_html
from games.models import Campaign, Post, Scene
from games.reading import paging
from tests.forms import submit
from tests.party import as_fields


def compose(member, headers=None, **fields):
    fields = as_fields({"nonce": new_nonce(), "speaker": member.character, **fields})
    return member.client.post(f"{member.party.scene.get_absolute_url()}post/", fields, headers=headers)


def stories(response):
    return [post.story for post in response.context["page"].posts]


def test_a_post_shows_its_story_and_notes(forum):
    forum.ana.write("**Hola**\r\n\r\n    sangrado", notes="¿Tiro ya?")
    page = forum.bruno.page()
    assert "<strong>Hola</strong>" in page
    assert "<p>sangrado</p>" in page
    assert "¿Tiro ya?" in page


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("<b hx-get=/>x</b>", "<p>&lt;b hx-get=/&gt;x&lt;/b&gt;</p>"),
        ("[a](javascript:alert(1))", "<p>[a](javascript:alert(1))</p>"),
        (
            "![mapa](https://example.org/a.png)",
            '<p><a href="https://example.org/a.png" rel="nofollow noopener noreferrer">mapa</a></p>',
        ),
    ],
)
def test_markdown_can_only_be_read(typed, html):
    assert to_html(typed).strip() == html


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"story": "  "}, "story"),
        ({"story": "x" * 50_001}, "story"),
        ({"story": "a\0b"}, "story"),
        ({"story": "x", "audience": "chosen"}, "to"),
    ],
)
def test_a_bad_post_is_refused_by_field(forum, fields, field):
    assert list(compose(forum.ana, **fields).context["form"].errors) == [field]
    assert not Post.objects.exists()


def test_line_ends_count_as_one_character(forum):
    assert len(forum.ana.write("a\r\n" * 25_000).story) == 49_999


def test_ticked_recipients_never_become_everyone(forum):
    response = compose(forum.ana, story="secreto mío", audience="everyone", to=[forum.tomas])
    assert "audience" in response.context["form"].errors
    assert "secreto mío" in response.text


def test_nobody_speaks_as_another_players_character(forum):
    assert "speaker" in compose(forum.ana, story="x", speaker=forum.tomas).context["form"].errors


def test_a_post_sent_twice_is_posted_once(forum):
    nonce = new_nonce()
    assert (
        compose(forum.ana, story="x", nonce=nonce)["Location"] == compose(forum.ana, story="x", nonce=nonce)["Location"]
    )
    assert Post.objects.count() == 1


def test_the_pace_is_limited_across_campaigns_and_the_text_is_kept(forum, settings):
    settings.POSTS_PER_MINUTE = 2
    forum.ana.write("uno")
    forum.ana.send("free", reason="dos", expression="d6")
    response = compose(forum.ana, story="el tercero")
    assert "2" in response.context["form"].non_field_errors()[0]
    assert "el tercero" in response.text
    assert forum.bruno.write("a mí no me afecta")


@pytest.mark.parametrize("stop", ["closed", "paused", "finished"])
def test_only_the_gm_writes_once_play_has_stopped(forum, stop):
    if stop == "closed":
        Scene.objects.update(closed=True)
    else:
        Campaign.objects.update(status=stop)
    response = compose(forum.ana, story="Llego tarde")
    assert response.context["form"].non_field_errors()
    assert "Llego tarde" in response.text
    assert forum.gm.write("Epílogo")


def test_off_topic_members_speak_as_themselves_even_in_a_pause(forum):
    Campaign.objects.update(status="paused")
    forum.scene = forum.campaign.scenes.get(off_topic=True)
    post = forum.ana.write("¿Seguimos?", audience="gm")
    assert (post.speaker, post.to_everyone) == (None, True)
    assert "¿Seguimos?" in forum.bruno.page()


def test_an_edit_keeps_its_history_for_the_gm(forum):
    url = forum.ana.write("versión vieja").get_absolute_url()
    assert forum.bruno.client.post(f"{url}edit/", {"story": "ajena"}).status_code == 404
    submit(forum.ana, f"{url}edit/", story="segunda")
    assert "versión vieja" not in forum.bruno.page()
    assert "versión vieja" in forum.gm.page(f"{url}versions/")


def test_a_withdrawn_post_is_left_for_the_gm_alone(forum):
    url = forum.ana.write("me arrepiento").get_absolute_url()
    forum.ana.client.post(f"{url}withdraw/")
    assert forum.bruno.client.get(url).status_code == 404
    assert "me arrepiento" in forum.gm.page()


def test_a_roll_takes_a_story_but_cannot_be_withdrawn(forum):
    post = forum.ana.do("free", reason="Motivo fijo", expression="d6").post
    forum.ana.client.post(f"{post.get_absolute_url()}edit/", {"story": "Lo cuento", "reason": "Otro"})
    assert forum.ana.client.post(f"{post.get_absolute_url()}withdraw/").status_code == 409
    post.refresh_from_db()
    assert (post.story, post.edited_at, post.entries.get().reason) == ("Lo cuento", None, "Motivo fijo")


def test_without_javascript_the_draft_waits_while_one_rolls(forum):
    dialog = compose(forum.ana, story="A medio escribir", audience="gm", dialog="free")["Location"]
    response = forum.ana.client.post(dialog, {"nonce": new_nonce(), "reason": "x", "expression": "d6"}, follow=True)
    assert "A medio escribir" in response.text
    assert not Post.objects.get().to_everyone


def test_pages_are_full_for_each_reader_and_links_find_their_post(forum, settings):
    settings.POSTS_PER_MINUTE = 1000
    posts = []
    for number in range(paging.PAGE_SIZE + 3):
        posts.append(forum.gm.write(f"{number}"))
        forum.gm.write("oculto", audience="gm")
    url, get = forum.scene.get_absolute_url(), forum.ana.client.get
    assert stories(get(url)) == [post.story for post in posts[3:]]
    assert stories(get(f"{url}?before={posts[3].uuid}")) == ["0", "1", "2"]
    assert stories(get(f"{url}?from=start")) == [post.story for post in posts[:-3]]
    assert get(posts[3].get_absolute_url())["Location"] == f"{url}#p-{posts[3].uuid}"
    assert stories(get(posts[2].get_absolute_url(), follow=True))[0] == "2"
    assert get(f"{url}?from=nonsense").status_code == 404


def test_search_is_blind_to_case_and_accents(forum):
    forum.ana.write("El CAÑÓN está oxidado")
    forum.ana.write("Nada que ver")
    forum.ana.do("free", reason="Disparar el cañón", expression="d6")
    found = forum.bruno.client.get(f"{forum.url}search/", {"q": "Canon"}).context["found"]
    assert [post.story for post in found.posts] == ["El CAÑÓN está oxidado"]
    assert [entry.reason for entry in found.entries] == ["Disparar el cañón"]
    assert not forum.bruno.client.get(f"{forum.url}search/", {"q": "%"}).context["found"].count
    assert forum.bruno.client.get(f"{forum.url}search/", {"q": "a\0"}).status_code == 400
