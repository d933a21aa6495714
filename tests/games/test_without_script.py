"""What is typed survives with no script to keep it."""

from django.contrib.sessions.models import Session

from games.models import Campaign
from tests.forms import open_form


def test_an_expired_sign_in_hands_the_post_back(savage):
    form = open_form(savage.ana, savage.scene.get_absolute_url(), "post/")
    Session.objects.all().delete()
    response = form.send(story="Tres párrafos")
    assert "Tres párrafos" in response.text


def test_another_tabs_post_leaves_the_text_that_waits_for_a_roll(savage):
    url = savage.scene.get_absolute_url()
    one, other = open_form(savage.ana, url, "post/"), open_form(savage.ana, url, "post/")
    one.send(story="Tres párrafos", dialog="free")
    other.send(story="Otra cosa")
    assert "Tres párrafos" in savage.ana.page()
    open_form(savage.ana, url, "post/").send()
    assert savage.ana.page().count("Tres párrafos") == 1


def test_a_value_put_back_in_a_form_already_saved_is_not_silently_dropped(savage):
    form = open_form(savage.gm, f"{savage.url}settings/", "settings")
    form.send(sheets_locked=True)
    response = form.send(sheets_locked=False)
    assert "Mientras tanto" in response.text
    assert Campaign.objects.get().sheets_locked
