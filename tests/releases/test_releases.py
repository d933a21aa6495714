"""What a release stored opens whole in every later one. Its folder is never edited."""

import json
import re
from html import unescape
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from characters.porting.reading import read_characters
from config import VERSION
from games.audience import Reader
from games.ledger.draft import new_nonce
from games.ledger.export import export_lines
from games.models import Campaign, Image, Post, Seat
from rolls.catalogue.base import KINDS
from rolls.review.audit import audit
from rolls.verifier import receipts_in, verify
from tests.pace.table import work
from tests.party import client_of
from tests.releases.sample import OTHER, PREPARED

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/site.zip"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def test_this_release_has_its_sample():
    assert VERSION in [folder.name for folder in RELEASES]


@each_release
def test_its_ledgers_verify(release):
    reports = [verify(path.read_text("utf-8").splitlines(keepends=True)) for path in release.glob("*.jsonl")]
    assert len(reports) >= 2
    assert all(report.verified > report.hidden > 0 for report in reports)


@each_release
def test_each_of_its_details_has_a_shape_that_stores_it_unchanged(release):
    lines = [json.loads(line) for path in release.glob("*.jsonl") for line in path.read_text("utf-8").splitlines()]
    bodies = [line["body"] for line in lines if line.get("body")]
    assert len({body["kind"] for body in bodies}) > 20
    for body in bodies:
        assert KINDS[body["kind"]].model_validate(body["detail"]).stored() == body["detail"]


def fields_of(stored):
    """Its keys at every depth, as pydantic's `include` takes them. Later releases add others."""
    if isinstance(stored, list):
        stored = dict(enumerate(stored))
    return {key: fields_of(value) for key, value in stored.items()} if isinstance(stored, dict) and stored else True


@each_release
def test_its_characters_are_read_whole(release):
    files = [path.read_text("utf-8") for path in release.glob("*.json")]
    assert len(files) >= 2
    for text in files:
        (character,), stored = read_characters(text), json.loads(text)
        assert character.name == stored["name"]
        assert character.sheet.model_dump(include=fields_of(stored["sheet"])) == stored["sheet"]


@pytest.fixture
def restored(release, transactional_db, settings, tmp_path):
    settings.DATA = tmp_path
    settings.MEDIA_ROOT, settings.KEY_FILE = tmp_path / "uploads", tmp_path / "secret_key"
    call_command("restore", release / "site.zip", "--overwrite", stdout=StringIO(), stderr=StringIO())


@each_release
def test_its_backup_restores_and_play_goes_on(release, restored):
    gm = client_of(Seat.objects.filter(role="gm").first().user)
    assert {gm.get(image.get_absolute_url()).getvalue()[:4] for image in Image.objects.all()} == {b"RIFF"}
    assert 'class="picture"' in Post.objects.get(story_html__contains="<img").story_html
    for campaign in Campaign.objects.all():
        held = receipts_in((release / f"{campaign.slug}.jsonl").read_text("utf-8").splitlines(keepends=True))
        assert verify(export_lines(Reader.as_gm(campaign)), held).entries == campaign.entries.count()
        cards = gm.get(f"{campaign.get_absolute_url()}history.csv").getvalue()
        assert cards.count(b"\r\n") == campaign.entries.count() + 1
        pending = set(campaign.prompts.filter(closed_at=None))
        answer_everything(gm, campaign)
        assert len(pending - set(campaign.prompts.filter(closed_at=None))) >= min(len(pending), 2) > 0
        assert audit(campaign).passed


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
def test_what_was_left_ready_in_it_is_played(restored):
    campaign = Campaign.objects.get(slug=OTHER)
    gm = client_of(campaign.seats.get(role="gm").user)
    assert "¿Queda sitio?" in gm.get(campaign.get_absolute_url()).text
    assert not campaign.posts.filter(story=PREPARED).exists()
    answer_everything(gm, campaign)
    work()
    assert campaign.posts.get(story=PREPARED).entries.filter(kind="free").count() == 1


def answer_everything(gm, campaign):
    """Open every dialog that awaits someone, and press each prompt's first plain button."""
    page = gm.get(f"{campaign.get_absolute_url()}waiting/").text
    for url in re.findall(r'hx-get="([^"]+/do/[^"]+)"', page):
        assert gm.get(unescape(url)).status_code == 200
    for prompt in page.split('class="awaited"')[1:]:
        if button := re.search(r'hx-post="([^"]+/do/(?!dismiss)[^"]+)"', prompt):
            assert gm.post(unescape(button[1]), {"nonce": new_nonce()}).status_code in (302, 409)
