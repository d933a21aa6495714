"""Novedades, unread marks, the poll and the waiting list."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.errors import Refusal
from games.models import Campaign
from games.reading import paging
from tests.forms import submit


def first_unread(member):
    return [scene.first_unread for scene in member.client.get("/").context["scenes"]]


def poll(member, stamp):
    return member.client.get(f"{member.party.scene.get_absolute_url()}live/", {"stamp": stamp, "from": "start"})


def request_notice(party, **terms):
    return party.gm.do("swade.request", reason="Un ruido", asked=[party.irene, party.tomas], trait="notice", **terms)


def test_news_links_to_the_first_unread_post_until_it_is_read(forum):
    first = forum.gm.write("uno")
    forum.gm.write("dos")
    assert first_unread(forum.ana) == [first.uuid]
    forum.ana.page()
    assert first_unread(forum.ana) == []


def test_ones_own_posts_and_hidden_ones_never_count(forum):
    forum.ana.write("mío")
    forum.bruno.write("suyo", audience="gm")
    forum.bruno.do("free", reason="x", expression="d6", visibility="private")
    assert first_unread(forum.ana) == []


def test_the_last_page_does_not_mark_skipped_posts_as_read(forum):
    posts = [forum.gm.write(f"{number}") for number in range(paging.PAGE_SIZE + 1)]
    assert 'id="skipped"' in forum.ana.page()
    assert first_unread(forum.ana) == [posts[0].uuid]
    submit(forum.ana, forum.scene.get_absolute_url(), "unread/")
    assert first_unread(forum.ana) == []


def test_a_poll_brings_only_news_that_the_reader_may_see(forum):
    stamp = forum.ana.reader.seat.stamp
    forum.bruno.write("susurro", audience="gm")
    forum.bruno.do("free", reason="x", expression="d6", visibility="blind")
    assert poll(forum.ana, stamp).status_code == 204
    forum.bruno.write("en voz alta")
    assert "en voz alta" in poll(forum.ana, stamp).text


def test_a_poll_after_signing_out_does_not_redirect(forum):
    forum.ana.client.logout()
    assert poll(forum.ana, "x").status_code == 401


def test_a_request_is_answered_once_on_the_gms_terms(savage, dice):
    request_notice(savage, modifier=-2, target=5, visibility="private")
    (prompt,) = savage.ana.client.get("/").context["prompts"]
    dice(5, 2)
    roll = savage.ana.do(
        "swade.trait", prompt=prompt, die="d12", modifier="+9", target=1, visibility="open", reason="mío"
    )
    assert (roll.input["die"], roll.input["modifier"], roll.input["target"]) == ("d6", -2, 5)
    assert (roll.visibility, roll.reason) == ("private", "Un ruido")
    with pytest.raises(Refusal):
        savage.ana.do("swade.trait", prompt=prompt)
    with pytest.raises(Refusal):
        savage.ana.do("swade.trait", prompt=savage.bruno.awaited()[0])


def test_the_request_shows_who_is_left_and_the_gm_rolls_for_them(savage):
    request = request_notice(savage)
    savage.ana.answer("request", "swade.trait")
    assert "Falta Tomás" in savage.ana.page()
    roll = savage.gm.do("roll_for_the_rest", roll=request)
    assert (roll.speaker_id, roll.by_proxy) == (savage.tomas.pk, True)
    assert not savage.bruno.awaited()


def test_a_deadline_is_in_the_future_and_shows_when_it_has_passed(savage):
    response = savage.gm.send(
        "swade.request", reason="x", asked=[savage.irene], trait="notice", deadline="2001-01-01T10:00"
    )
    assert list(response.context["form"].errors) == ["deadline"]
    request_notice(savage, deadline=f"{timezone.now() + timedelta(days=2):%Y-%m-%dT%H:%M}")
    assert not savage.ana.awaited()[0].overdue
    savage.campaign.prompts.update(deadline=timezone.now())
    assert savage.ana.awaited()[0].overdue


def test_a_paused_campaign_waits_for_nobody(savage):
    request_notice(savage)
    Campaign.objects.update(status="paused")
    assert not savage.ana.client.get("/").context["prompts"]


def test_the_gm_sees_who_is_awaited_or_away_and_can_nudge(savage):
    request_notice(savage)
    submit(savage.ana, "/accounts/", time_zone="UTC", away_until="2999-01-05")
    assert "05/01/2999" in savage.gm.page(f"{savage.url}waiting/")
    savage.gm.client.post(f"{savage.url}waiting/{savage.bruno.awaited()[0].id}/nudge/")
    assert savage.bruno.awaited()[0].nudged_at
    assert not savage.ana.awaited()[0].nudged_at
