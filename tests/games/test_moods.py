import re
from io import BytesIO
from itertools import product

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from games.models import Campaign, Mood, Seat
from games.services import seating
from operations.deletion.accounts import delete_account
from operations.deletion.campaigns import delete_campaign
from tests.factories import UserFactory
from tests.forms import open_form, submit
from tests.games.test_images import picture
from tests.party import Party, client_of

INKS = ("text", "muted", "accent", "good", "great", "dire")
GROUNDS = ("page", "surface", "inset")


def palettes(stylesheet, selector):
    """The light one and the dark one."""
    css = (settings.ROOT / "static" / "css" / stylesheet).read_text("utf-8")
    rules = re.findall(rf"{re.escape(selector)} {{(.*?)}}", css, flags=re.DOTALL)
    light, dark = (dict(re.findall(r"--([\w-]+): #(\w+);", rule)) for rule in rules if "--page" in rule)
    return light, dark


def luminance(colour):
    if len(colour) == 3:
        colour = "".join(digit * 2 for digit in colour)
    channels = [byte / 255 for byte in bytes.fromhex(colour)]
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def test_contrast_is_measured_as_the_guidelines_do():
    assert (round(contrast("000", "fff")), round(contrast("767676", "fff"), 2)) == (21, 4.54)


@pytest.mark.parametrize("source", [("page.css", ":root"), *(("moods.css", f".mood-{mood}") for mood in Mood)])
def test_every_ink_can_be_read_on_every_ground(source):
    least = dict.fromkeys([*product(INKS, GROUNDS), ("on-accent", "accent")], 4.5) | {("edge", "surface"): 3}
    for palette in palettes(*source):
        assert [pair for pair in least if contrast(palette[pair[0]], palette[pair[1]]) < least[pair]] == []


def test_every_game_has_a_mood_and_every_mood_its_artwork():
    assert all(Campaign(system=system).mood in Mood for system in settings.GAME_SYSTEMS)
    assert all(finders.find(mood.artwork) for mood in Mood)


def test_a_campaign_has_its_games_mood_until_the_gm_chooses(vampire):
    assert 'class="mood-gothic"' in vampire.ana.page()
    submit(vampire.gm, f"{vampire.url}settings/", chosen_mood="sea")
    for page in (vampire.ana.page(), vampire.ana.page("/")):
        assert 'class="mood-sea"' in page
        assert "art/sea.svg" in page


def settings_of(party):
    return open_form(party.gm, f"{party.url}settings/")


def cover(width=40):
    return {"cover": SimpleUploadedFile("a.jpg", picture((width, 20)))}


def stored(party):
    return Campaign.objects.get(pk=party.campaign.pk)


def test_a_cover_is_for_members_while_it_is_the_cover(forum, client):
    settings_of(forum).send(cover())
    first = stored(forum).cover_url
    assert first in forum.ana.page()
    assert forum.ana.client.get(first).status_code == 200
    assert client_of(UserFactory()).get(first).status_code == 404
    assert client.get(first).status_code == 302

    settings_of(forum).send(cover(60))
    assert Image.open(BytesIO(forum.ana.client.get(stored(forum).cover_url).getvalue())).width == 60
    assert forum.ana.client.get(first).status_code == 404

    settings_of(forum).send(remove_cover=True)
    assert stored(forum).cover is None
    assert "art/frontier.svg" in forum.ana.page()


def test_an_older_form_keeps_the_mood_and_cover_that_were_saved_meanwhile(forum):
    older = settings_of(forum)
    settings_of(forum).send(cover(), chosen_mood="space")
    older.send(name="Otra")
    campaign = stored(forum)
    assert (campaign.name, campaign.mood, bool(campaign.cover)) == ("Otra", Mood.SPACE, True)


@pytest.mark.parametrize("change", [lambda: {"files": cover(80)}, lambda: {"remove_cover": True}])
def test_a_cover_that_its_user_has_not_seen_is_shown_before_it_is_lost(forum, change):
    settings_of(forum).send(cover())
    older = settings_of(forum)
    settings_of(forum).send(cover(60))
    newer = stored(forum).cover_url
    assert f'class="clash" src="{newer}"' in older.send(**change()).text
    assert stored(forum).cover_url == newer
    older.redrawn().send(**change())
    assert stored(forum).cover_url != newer


def test_a_refused_form_says_that_its_cover_was_not_kept(forum):
    assert "Tu imagen aún no" in settings_of(forum).send(cover(), name="").text
    assert stored(forum).cover is None


def test_a_cover_goes_with_the_account_that_uploaded_it(transactional_db, forum):
    settings_of(forum).send(cover())
    file = stored(forum).cover.file.name
    seating.set_role(seat=forum.gm.seat, member=forum.ana.seat, role=Seat.Role.GM)
    delete_account(user=forum.gm.user)
    assert not default_storage.exists(file)
    assert "art/frontier.svg" in forum.ana.page(forum.url)


def test_a_campaign_with_a_cover_can_be_deleted(transactional_db):
    party = Party("v5")
    settings_of(party).send(cover())
    file = stored(party).cover.file.name
    delete_campaign(campaign=party.campaign)
    assert not Campaign.objects.exists()
    assert not default_storage.exists(file)
