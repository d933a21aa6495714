from games.models import Scene
from games.services import casting


def front_page(member):
    return member.client.get(member.party.url).context


def test_a_scenes_last_post_is_the_last_that_the_reader_may_see(forum):
    aloud, whisper = forum.gm.write("A todos"), forum.ana.write("Al oído", audience="gm")
    assert front_page(forum.bruno)["scenes"][0].last_post_at == aloud.created_at
    assert front_page(forum.gm)["scenes"][0].last_post_at == whisper.created_at


def test_reading_goes_on_where_there_is_news_or_else_where_the_last_post_is(forum):
    assert front_page(forum.ana)["next_scene"] is None
    first = forum.scene
    forum.gm.write("Antes")
    forum.scene = casting.save_scene(seat=forum.gm.seat, scene=Scene(title="Otra"), cast=[forum.irene.speaker])
    forum.gm.write("Después")
    assert front_page(forum.ana)["next_scene"] == first
    assert front_page(forum.gm)["next_scene"] == forum.scene
    assert front_page(forum.bruno)["next_scene"] == first
