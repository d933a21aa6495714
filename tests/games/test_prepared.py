import pytest

from games.audience import Reader
from games.caching import prepared
from games.models import Post, Seat
from games.services import seating


def readable(seat):
    return Reader(seat).posts().order_by("id")


def test_one_statement_serves_every_seat_and_role_with_their_own_rows(forum, vampire):
    for party in (forum, vampire):
        party.ana.write("a", audience="gm")
        party.bruno.write("b", audience="gm")
        party.gm.write("c")
    seats = list(Seat.objects.all())
    for seat in seats * 2:
        assert prepared.fetch(readable, seat) == list(readable(seat))
    assert len({tuple(prepared.fetch(readable, seat)) for seat in seats}) == len(seats)


def test_a_change_of_role_takes_effect_at_once(forum):
    secret = forum.gm.write("a", audience="gm")
    assert secret not in prepared.fetch(readable, forum.ana.reader.seat)
    seating.set_role(seat=forum.gm.seat, member=forum.ana.seat, role=Seat.Role.GM)
    assert secret in prepared.fetch(readable, forum.ana.reader.seat)


@pytest.mark.parametrize("count", range(6))
def test_lists_of_any_length(forum, count):
    posts = [forum.gm.write("a") for _ in range(5)][:count]
    assert (
        prepared.fetch(lambda posts: Post.objects.filter(id__in=posts).order_by("id"), [each.id for each in posts])
        == posts
    )


def test_a_query_cannot_capture_a_value_that_would_outlive_its_request(forum):
    with pytest.raises(TypeError):
        prepared.fetch(lambda: readable(forum.ana.seat))
